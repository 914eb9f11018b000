using System;
using System.Buffers;
using System.Collections.Generic;
using System.Text;
using Fpssim.Interop;

namespace Fpssim {
  /// <summary>A compiled scenario. It never changes, and threads may share it.</summary>
  /// <remarks>
  /// Where one is made, <c>meshes</c> are added to its level, and <c>progress</c> is called with a
  /// stage and a fraction of the whole job. An exception from it cancels the job.
  /// </remarks>
  public sealed unsafe class Scenario : Resource<ScenarioHandle> {
    internal Scenario(ScenarioHandle handle) : base(handle) { }

    private delegate ScenarioHandle Compiler(LoadOptions* options);

    public ScenarioInfo Info => Api.fps_scenario_get_info(Handle);
    public string Name => Api.fps_scenario_name(Handle)!;
    public string Description => Api.fps_scenario_description(Handle)!;
    public ulong Hash => Info.Hash;
    public uint TickRate => Info.TickRate;
    public int Players => (int)Info.Players;
    public int ActorSlots => (int)Info.ActorSlots;

    /// <summary>The room that <see cref="World.SnapshotInto"/> needs.</summary>
    public int SnapshotBytes => checked((int)Info.SnapshotBytes);

    /// <summary>Takes a bundled name, or the path of a scenario file or a compiled .fpsm.</summary>
    public static Scenario Load(string source, IReadOnlyList<Mesh>? meshes = null,
                                Action<string, double>? progress = null) =>
        source?.StartsWith('{') == true && source.Contains('"')
            ? throw new InputException("Load takes a name or a path; give JSON to FromJson")
            : Compile(meshes, progress, options => Api.fps_scenario_load(source, options));

    /// <summary>Level files are looked for in <c>folder</c>, by default the current one.</summary>
    public static Scenario FromJson(string json, IReadOnlyList<Mesh>? meshes = null,
                                    string? folder = null,
                                    Action<string, double>? progress = null) =>
        FromBytes(Encoding.UTF8.GetBytes(json), meshes, folder, progress);

    /// <summary>As <see cref="FromJson"/>, from JSON or a compiled scenario.</summary>
    public static Scenario FromBytes(ReadOnlyMemory<byte> data, IReadOnlyList<Mesh>? meshes = null,
                                     string? folder = null,
                                     Action<string, double>? progress = null) =>
        Compile(meshes, progress, options => {
          fixed (byte* bytes = &Lists.First(data.Span))
            return Api.fps_scenario_from_bytes(bytes, (nuint)data.Length, folder, options);
        });

    /// <inheritdoc cref="Native.fps_scenario_replace"/>
    public Scenario Replace(string changes, IReadOnlyList<Mesh>? meshes = null,
                            Action<string, double>? progress = null) =>
        Compile(meshes, progress, options => Api.fps_scenario_replace(Handle, changes, options));

    /// <summary>Writes it, compiled, as a .fpsm file.</summary>
    public void Save(string path) => Api.fps_scenario_save(Handle, path);

    public byte[] ToBytes() => Api.fps_scenario_to_bytes(Handle).TakeBytes();

    /// <inheritdoc cref="Native.fps_scenario_to_json"/>
    public string ToJson() => Api.fps_scenario_to_json(Handle).TakeText();

    /// <inheritdoc cref="Native.fps_scenario_actor_name"/>
    public string? ActorName(uint actor) => Api.fps_scenario_actor_name(Handle, actor);

    /// <inheritdoc cref="Native.fps_scenario_state_name"/>
    public string? StateName(uint state) => Api.fps_scenario_state_name(Handle, state);

    public string? ObjectName(uint id) => Api.fps_scenario_object_name(Handle, id);
    public string[] WeaponNames() => Text.All(i => Api.fps_scenario_weapon_name(Handle, i));

    /// <summary>In the order of <see cref="World.Variables"/>.</summary>
    public string[] VariableNames(Scope scope = Scope.World) =>
        Text.All(i => Api.fps_scenario_variable_name(Handle, (uint)scope, i));

    /// <summary>Compromises made in compiling, such as a coarsened navmesh.</summary>
    public string[] Notes() => Text.All(i => Api.fps_scenario_note(Handle, i));

    public LevelInfo Level(uint level = 0) => Api.fps_scenario_level(Handle, level);

    /// <summary>What a level's file holds that was not imported.</summary>
    public string[] LevelLeftOut(uint level = 0) =>
        Text.All(i => Api.fps_scenario_level_left_out(Handle, level, i));

    /// <inheritdoc cref="Native.fps_scenario_level_triangles"/>
    public Triangle[] LevelTriangles(uint level = 0) {
      Triangle[] buffer = Array.Empty<Triangle>();
      return Api.fps_scenario_level_triangles(Handle, level, ref buffer).ToArray();
    }

    public SpawnPoint[] LevelSpawns(uint level = 0) {
      SpawnPoint[] buffer = Array.Empty<SpawnPoint>();
      return Api.fps_scenario_level_spawns(Handle, level, ref buffer).ToArray();
    }

    /// <inheritdoc cref="Native.fps_scenario_object_triangles"/>
    public Triangle[] ObjectTriangles(uint id) {
      Triangle[] buffer = Array.Empty<Triangle>();
      return Api.fps_scenario_object_triangles(Handle, id, ref buffer).ToArray();
    }

    private static Scenario Compile(IReadOnlyList<Mesh>? meshes, Action<string, double>? progress,
                                    Compiler compile) {
      var pins = new List<MemoryHandle>();
      try {
        var pinned = new Interop.Mesh[meshes?.Count ?? 0];
        for (int i = 0; i < pinned.Length; ++i) pinned[i] = meshes![i].Pin(pins);
        using var scope = new CallbackScope(progress);
        fixed (Interop.Mesh* first = pinned) {
          var options = new LoadOptions {
            Progress = CallbackScope.ProgressPointer,
            Meshes = first,
            MeshStride = (nuint)sizeof(Interop.Mesh),
            MeshCount = (nuint)pinned.Length,
          };
          return new Scenario(compile(&options));
        }
      } finally {
        foreach (MemoryHandle pin in pins) pin.Dispose();
      }
    }
  }
}
