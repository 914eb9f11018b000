// fpssim through P/Invoke, as a Unity or Godot script would call it. It plays what minimal.c plays.
//
//   mcs Embed.cs && mono Embed.exe
using System;
using System.Runtime.InteropServices;
using System.Text;

// A caller may stop a struct after the last field that it needs: the size goes along with it.
[StructLayout(LayoutKind.Sequential)]
struct Input {
  public float Forward, Right, Up, TurnLeft, LookUp, AimYaw, AimPitch;
  public byte UseAim, Jump, Run, Crouch, Fire, Reload;
  public ushort WeaponSlot;
  public uint Fresh;
  public byte Use;
}

[StructLayout(LayoutKind.Sequential)]
struct Point {
  public double X, Y, Z;
}

[StructLayout(LayoutKind.Sequential)]
struct Actor {
  public Point Position, Eye;
}

[StructLayout(LayoutKind.Sequential)]
struct Event {
  public Point Position;
  public float NormalX, NormalY, NormalZ, Amount;
  public uint Tick, Kind, Actor, Other;
}

static class Native {
  const string Library = "fpssim";
  public const uint UnityAxes = 2;  // FPS_AXES_Y_UP_LEFT; Godot's are 1
  public const uint Shot = 1;       // FPS_EVENT_SHOT

  [DllImport(Library)]
  public static extern int fps_scenario_load(byte[] source, IntPtr options, UIntPtr size,
                                             out IntPtr scenario, [Out] byte[] error);
  [DllImport(Library)]
  public static extern void fps_scenario_destroy(IntPtr scenario);
  [DllImport(Library)]
  public static extern int fps_world_create(IntPtr scenario, IntPtr options, UIntPtr size,
                                            out IntPtr world, [Out] byte[] error);
  [DllImport(Library)]
  public static extern void fps_world_destroy(IntPtr world);
  [DllImport(Library)]
  public static extern int fps_world_step(IntPtr world, ref Input inputs, UIntPtr stride,
                                          IntPtr actors, UIntPtr count, uint ticks,
                                          [Out] byte[] error);
  [DllImport(Library)]
  public static extern int fps_world_events(IntPtr world, [Out] Event[] events, UIntPtr stride,
                                            UIntPtr capacity, out UIntPtr count, [Out] byte[] error);
  [DllImport(Library)]
  public static extern int fps_world_actor(IntPtr world, uint id, out Actor actor, UIntPtr size,
                                           [Out] byte[] error);
  [DllImport(Library)]
  public static extern int fps_vector_to_host(uint axes, ref Point vector, out Point result,
                                              [Out] byte[] error);
  [DllImport(Library)]
  public static extern ulong fps_world_hash(IntPtr world);
}

sealed class World : IDisposable {
  readonly byte[] error = new byte[1024];
  Event[] events = new Event[16];
  IntPtr handle;

  public World(string source) {
    IntPtr scenario;
    Check(Native.fps_scenario_load(Encoding.UTF8.GetBytes(source + "\0"), IntPtr.Zero, UIntPtr.Zero,
                                   out scenario, error));
    int status = Native.fps_world_create(scenario, IntPtr.Zero, UIntPtr.Zero, out handle, error);
    Native.fps_scenario_destroy(scenario);  // the world keeps what it needs
    Check(status);
  }

  public ulong Hash => Native.fps_world_hash(handle);

  // The events last until the next step.
  public ArraySegment<Event> Step(Input input) {
    Check(Native.fps_world_step(handle, ref input, SizeOf<Input>(), IntPtr.Zero, (UIntPtr)1, 1,
                                error));
    for (UIntPtr count;; events = new Event[(int)count]) {
      Check(Native.fps_world_events(handle, events, SizeOf<Event>(), (UIntPtr)events.Length,
                                    out count, error));
      if ((int)count <= events.Length) return new ArraySegment<Event>(events, 0, (int)count);
    }
  }

  public Point EyeInUnity(uint id) {
    Actor actor;
    Point eye;
    Check(Native.fps_world_actor(handle, id, out actor, SizeOf<Actor>(), error));
    Check(Native.fps_vector_to_host(Native.UnityAxes, ref actor.Eye, out eye, error));
    return eye;
  }

  public void Dispose() {
    Native.fps_world_destroy(handle);
    handle = IntPtr.Zero;
  }

  static UIntPtr SizeOf<T>() => (UIntPtr)Marshal.SizeOf(typeof(T));

  void Check(int status) {
    if (status == 0) return;
    throw new InvalidOperationException(
        Encoding.UTF8.GetString(error, 0, Array.IndexOf(error, (byte)0)));
  }
}

static class Program {
  static void Main() {
    using (var world = new World("arena")) {
      int shots = 0;
      for (int tick = 0; tick < 300; ++tick) {
        var input = new Input { Forward = 1, TurnLeft = 0.5f, Fire = (byte)(tick % 20 == 0 ? 1 : 0) };
        foreach (Event each in world.Step(input)) {
          if (each.Kind == Native.Shot && each.Actor == 1) ++shots;
        }
      }
      Point eye = world.EyeInUnity(1);
      Console.WriteLine($"{shots} shots; the camera is at {eye.X:F2} {eye.Y:F2} {eye.Z:F2}");
      Console.WriteLine(world.Hash.ToString("x16"));
    }
  }
}
