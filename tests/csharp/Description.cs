using System;
using System.Linq;
using System.Reflection;
using System.Reflection.Emit;
using System.Runtime.InteropServices;
using Fpssim.Interop;

namespace Fpssim.Tests {
  // The binding as this runtime sees it, to be compared with what a C compiler sees.
  internal static class Description {
    private const BindingFlags Statics = BindingFlags.Public | BindingFlags.Static;

    internal static void Print() {
      foreach (MethodInfo function in typeof(Native).GetMethods(Statics)) {
        Marshal.Prelink(function);
        Console.WriteLine($"function {function.Name} {function.GetParameters().Length}");
      }
      foreach (FieldInfo constant in typeof(Constants).GetFields(Statics))
        Print($"constant {constant.Name} {constant.GetRawConstantValue()}");
      foreach (Type type in typeof(Native).Assembly.GetExportedTypes()) {
        if (type.IsEnum) {
          var values = type.GetFields(Statics).Select(each => each.GetRawConstantValue());
          Print($"enum {type.Name} {string.Join(" ", values)}");
        } else if (type.IsValueType && !type.IsNested && type != typeof(Route)) {
          PrintStruct(type);
        }
      }
    }

    private static void Print(FormattableString line) =>
        Console.WriteLine(FormattableString.Invariant(line));

    // Structs cross by pointer, so their layout in memory counts, and not the marshaller's.
    private static void PrintStruct(Type type) {
      GCHandle.Alloc(Activator.CreateInstance(type), GCHandleType.Pinned).Free();
      Print($"struct {type.Name} {SizeOf(type)}");
      foreach (FieldInfo field in type.GetFields(
                   BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance))
        Print($"field {type.Name} {field.Name} {OffsetOf(field)} {SizeOf(field.FieldType)}");
    }

    private static int SizeOf(Type type) =>
        type.IsPointer ? IntPtr.Size : Evaluate(code => code.Emit(OpCodes.Sizeof, type));

    private static int OffsetOf(FieldInfo field) => Evaluate(code => {
      LocalBuilder value = code.DeclareLocal(field.DeclaringType);
      code.Emit(OpCodes.Ldloca, value);
      code.Emit(OpCodes.Ldflda, field);
      code.Emit(OpCodes.Ldloca, value);
      code.Emit(OpCodes.Sub);
    });

    private static int Evaluate(Action<ILGenerator> write) {
      var method = new DynamicMethod("", typeof(int), null, typeof(Native).Module, true);
      ILGenerator code = method.GetILGenerator();
      write(code);
      code.Emit(OpCodes.Conv_I4);
      code.Emit(OpCodes.Ret);
      return (int)method.Invoke(null, null);
    }
  }
}
