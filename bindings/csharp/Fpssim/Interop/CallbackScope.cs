using System;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;

namespace Fpssim.Interop {
  /// <summary>
  /// Surrounds a call that calls back, which the library does only on the calling thread. An
  /// exception must not unwind native frames, so it is kept, and thrown when the scope ends.
  /// </summary>
  internal readonly unsafe ref struct CallbackScope {
    // IL2CPP can call only static methods from native code. The fields keep the delegates alive.
    private static readonly Progress ProgressDelegate = OnProgress;
    private static readonly StepperOptions.AfterTickFunction AfterTickDelegate = OnAfterTick;
    internal static readonly IntPtr ProgressPointer =
        Marshal.GetFunctionPointerForDelegate(ProgressDelegate);
    internal static readonly IntPtr AfterTickPointer =
        Marshal.GetFunctionPointerForDelegate(AfterTickDelegate);

    [ThreadStatic] private static Listener current;
    private readonly Listener outer;

    internal CallbackScope(Action<string, double>? progress) {
      outer = current;
      current = new Listener { Progress = progress };
    }

    internal CallbackScope(Resource driver, World world, Action<World>? afterTick) {
      driver.RequireIdle();
      world.RequireIdle();
      outer = current;
      current = new Listener { Driver = driver, World = world, AfterTick = afterTick };
      driver.IsAdvancing = world.IsAdvancing = true;
    }

    public void Dispose() {
      Listener ended = current;
      current = outer;
      if (ended.Driver != null) ended.Driver.IsAdvancing = ended.World!.IsAdvancing = false;
      ended.Failure?.Throw();
    }

    [MonoPInvokeCallback(typeof(Progress))]
    private static int OnProgress(void* context, byte* stage, double fraction) {
      try {
        if (current.Failure == null) current.Progress?.Invoke(Text.Decode(stage)!, fraction);
      } catch (Exception failure) {
        current.Failure = ExceptionDispatchInfo.Capture(failure);
      }
      return current.Failure == null ? 0 : 1;
    }

    // Later ticks are still reported after a failure, or the game would depend on the frame rate.
    [MonoPInvokeCallback(typeof(StepperOptions.AfterTickFunction))]
    private static void OnAfterTick(void* context, IntPtr world) {
      try {
        current.AfterTick?.Invoke(current.World!);
      } catch (Exception failure) {
        current.Failure ??= ExceptionDispatchInfo.Capture(failure);
      }
    }

    private struct Listener {
      internal Action<string, double>? Progress;
      internal Action<World>? AfterTick;
      internal Resource? Driver;
      internal World? World;
      internal ExceptionDispatchInfo? Failure;
    }
  }

  /// <summary>IL2CPP looks for an attribute of this name, from any assembly.</summary>
  [AttributeUsage(AttributeTargets.Method)]
  internal sealed class MonoPInvokeCallbackAttribute : Attribute {
    public MonoPInvokeCallbackAttribute(Type type) => Type = type;

    public Type Type { get; }
  }
}
