using System;
using Fpssim.Interop;

namespace Fpssim {
  /// <summary>A world's whole state. It never changes, and threads may share it.</summary>
  public sealed class Snapshot : Resource<SnapshotHandle> {
    internal Snapshot(SnapshotHandle handle) : base(handle) { }

    public uint Tick => Api.fps_snapshot_tick(Handle);

    public static unsafe Snapshot FromBytes(ReadOnlySpan<byte> data) {
      fixed (byte* bytes = &Lists.First(data))
        return new Snapshot(Api.fps_snapshot_from_bytes(bytes, (nuint)data.Length));
    }

    /// <inheritdoc cref="Native.fps_snapshot_to_bytes"/>
    public byte[] ToBytes() => Api.fps_snapshot_to_bytes(Handle).TakeBytes();
  }
}
