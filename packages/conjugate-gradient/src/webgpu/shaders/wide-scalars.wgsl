// What an iteration in f64 keeps beside scalars.wgsl, whose `directed` has its status and its shares.

// y = own × y + other × u.
struct Factors {
  own: vec2u,
  other: vec2u,
}

struct WideScalars {
  // For p, the best x, x and r.
  factors: array<Factors, 4>,
  rho: vec2u,
  firstSquare: vec2u,
}
