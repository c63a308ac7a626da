// What a sample's src/loops/portable.ts names, as bare addresses.

@global
@unmanaged
export class Bytes {
  @inline
  @operator('[]')
  get(index: i32): i32 {
    return load<u8>(changetype<usize>(this) + <usize>index);
  }
}

@global
@unmanaged
export class Words {
  @inline
  @operator('[]')
  get(index: i32): i32 {
    return load<i32>(changetype<usize>(this) + ((<usize>index) << 2));
  }

  @inline
  @operator('[]=')
  set(index: i32, value: i32): void {
    store<i32>(changetype<usize>(this) + ((<usize>index) << 2), value);
  }
}

@global
@unmanaged
export class Floats {
  @inline
  @operator('[]')
  get(index: i32): f32 {
    return load<f32>(changetype<usize>(this) + ((<usize>index) << 2));
  }

  @inline
  @operator('[]=')
  set(index: i32, value: f32): void {
    store<f32>(changetype<usize>(this) + ((<usize>index) << 2), value);
  }
}

@global
@unmanaged
export class Doubles {
  @inline
  @operator('[]')
  get(index: i32): f64 {
    return load<f64>(changetype<usize>(this) + ((<usize>index) << 3));
  }

  @inline
  @operator('[]=')
  set(index: i32, value: f64): void {
    store<f64>(changetype<usize>(this) + ((<usize>index) << 3), value);
  }
}
