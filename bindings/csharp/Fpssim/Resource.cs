using System;
using Fpssim.Interop;

namespace Fpssim {
  /// <summary>
  /// Something that holds native memory. Resources may be disposed of in any order, and more than
  /// once. Using one afterwards throws <see cref="ObjectDisposedException"/>.
  /// </summary>
  public abstract class Resource : IDisposable {
    private protected Resource() { }

    internal bool IsDisposed { get; private set; }
    internal bool IsAdvancing { get; set; }

    public void Dispose() {
      IsDisposed = true;
      Release();
      GC.SuppressFinalize(this);
    }

    private protected abstract void Release();

    internal void RequireIdle() {
      if (IsAdvancing)
        throw new InvalidOperationException($"afterTick cannot drive its own {GetType().Name}");
    }
  }

  /// <inheritdoc/>
  public abstract class Resource<THandle> : Resource where THandle : Handle {
    private readonly THandle handle;

    private protected Resource(THandle handle) => this.handle = handle;

    /// <summary>For calls to <see cref="Native"/>.</summary>
    public THandle Handle =>
        IsDisposed ? throw new ObjectDisposedException(GetType().Name) : handle;

    /// <summary>For calls that must not be made from <c>afterTick</c>.</summary>
    internal THandle IdleHandle {
      get {
        RequireIdle();
        return Handle;
      }
    }

    private protected override void Release() => handle.Dispose();
  }
}
