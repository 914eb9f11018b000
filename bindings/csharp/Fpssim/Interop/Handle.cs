using System;
using System.Runtime.InteropServices;

namespace Fpssim.Interop {
  /// <summary>
  /// Owns a handle of the C API, which outlives every call that is using it. A new one is NULL.
  /// </summary>
  public abstract class Handle : SafeHandle {
    protected Handle() : base(IntPtr.Zero, ownsHandle: true) { }

    public override bool IsInvalid => handle == IntPtr.Zero;
  }
}
