// Opens a shader that uses subgroups.
enable subgroups;
// Subgroups branch on their own width and slot, which the uniformity analysis cannot see are shared.
diagnostic(off, subgroup_uniformity);

const HAS_SUBGROUPS = true;
