using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Fpssim.Interop {
  /// <summary>Text crosses as UTF-8, whatever the system's code page is.</summary>
  internal static unsafe class Text {
    /// <summary>With a final zero, and in <c>room</c> if it fits. Null gives NULL.</summary>
    internal static Span<byte> Encode(string? text, string name, Span<byte> room) {
      if (text == null) return default;
      if (text.Contains('\0')) throw new InputException($"{name} holds a zero character");
      int size = Encoding.UTF8.GetByteCount(text);
      Span<byte> bytes = size < room.Length ? room : new byte[size + 1];
      Encoding.UTF8.GetBytes(text, bytes);
      bytes[size] = 0;
      return bytes;
    }

    internal static string? Decode(byte* text) =>
        text == null ? null : Marshal.PtrToStringUTF8((IntPtr)text);

    internal static string Decode(byte* text, int capacity) {
      int size = new ReadOnlySpan<byte>(text, capacity).IndexOf((byte)0);
      return Encoding.UTF8.GetString(text, size < 0 ? capacity : size);
    }

    /// <summary>The names from index 0 up to the first null.</summary>
    internal static string[] All(Func<uint, string?> nameAt) {
      var names = new List<string>();
      while (nameAt((uint)names.Count) is string name) names.Add(name);
      return names.ToArray();
    }

    /// <summary>Copies the bytes, and destroys the handle.</summary>
    internal static byte[] TakeBytes(this BytesHandle bytes) {
      using (bytes) {
        int size = checked((int)Native.fps_bytes_size(bytes));
        return new ReadOnlySpan<byte>(Native.fps_bytes_data(bytes), size).ToArray();
      }
    }

    internal static string TakeText(this BytesHandle bytes) =>
        Encoding.UTF8.GetString(bytes.TakeBytes());
  }
}
