using System;
using System.Runtime.InteropServices;

namespace Fpssim.Interop {
  internal static class Lists {
    private static readonly byte[] Spare = new byte[1];

    // A ReadOnlySpan is pinned by these two, since Debian's Mono lacks the method that `fixed`
    // would call.
    internal static unsafe ref T FirstOrNull<T>(ReadOnlySpan<T> items) where T : unmanaged =>
        ref items.IsEmpty ? ref *(T*)null : ref MemoryMarshal.GetReference(items);

    /// <summary>For data that must not cross as NULL, even if it is empty.</summary>
    internal static ref byte First(ReadOnlySpan<byte> data) =>
        ref data.IsEmpty ? ref Spare[0] : ref MemoryMarshal.GetReference(data);

    /// <summary>Whether the buffer was too small, so that the call must be made again.</summary>
    internal static bool Grow<T>(ref T[] buffer, nuint count) {
      if (count <= (nuint)buffer.Length) return false;
      // With room to spare, so that a running game soon stops allocating.
      buffer = new T[Math.Max(checked((int)count), Math.Max(2 * buffer.Length, 32))];
      return true;
    }

    internal static uint Count(int count, string name) =>
        count >= 0 ? (uint)count : throw new InputException($"{name} is negative: {count}");

    /// <summary>The library cannot see how long an array is.</summary>
    internal static void Require(int length, long expected, string name) {
      if (length != expected)
        throw new InputException($"{name} has {length} items; expected {expected}");
    }

    /// <summary>For an array that may be left out: an empty span crosses as NULL.</summary>
    internal static void RequireOrEmpty(int length, long expected, string name) {
      if (length != 0) Require(length, expected, name);
    }
  }
}
