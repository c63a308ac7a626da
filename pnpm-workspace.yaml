packages:
  - packages/*
  - apps/*

# Lets `pnpm start` and `pnpm test` work in a bare clone.
verifyDepsBeforeRun: install

allowBuilds:
  # Lifts the macOS quarantine flag from Dawn's binary.
  webgpu: true

catalog:
  "@webgpu/types": ^0.1.74
  apache-arrow: ^21.2.0
  commander: ^14.0.3
  fast-check: ^4.11.1
  sharp: ^0.35.0
  webgpu: ^0.6.2
