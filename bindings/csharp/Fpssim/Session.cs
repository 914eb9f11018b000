using System;
using Fpssim.Interop;

namespace Fpssim {
  /// <summary>
  /// One peer of a game with rollback. The caller carries the packets, which may be lost, late,
  /// repeated or forged. It belongs to its world's thread.
  /// </summary>
  /// <remarks>
  /// A span that it gives is its own buffer, which the next read of the same list overwrites.
  /// </remarks>
  public sealed unsafe class Session : Resource<SessionHandle> {
    private readonly Action<World>? afterTick;
    private byte[] outgoing = new byte[Constants.MaxPacket];
    private Event[] events = Array.Empty<Event>();
    private Event[] confirmedEvents = Array.Empty<Event>();
    private Peer[] peers = Array.Empty<Peer>();

    /// <param name="world">A host's game begins as it is now. The caller disposes of it.</param>
    /// <param name="guest">It joins a host, and takes the game from it.</param>
    /// <param name="spectator">It plays nobody.</param>
    /// <param name="player">By default, the first that is free.</param>
    /// <param name="inputDelay">Ticks until an input takes effect.</param>
    /// <param name="maxPrediction">Ticks that it plays on guesses; 0 means a second's.</param>
    /// <param name="timeout">Ticks of silence until a peer is gone; 0 means ten seconds'.</param>
    /// <param name="minPlayers">The host waits until this many play, itself included.</param>
    /// <param name="afterTick">
    /// As for a <see cref="Stepper"/>. It is also called when a tick is played again, so it may
    /// change nothing but the world, and must do the same on every peer.
    /// </param>
    public Session(World world, bool guest = false, bool spectator = false, uint? player = null,
                   uint inputDelay = 0, uint maxPrediction = 0, uint timeout = 0,
                   uint minPlayers = 0, Action<World>? afterTick = null)
        : base(Create(world, new SessionOptions {
          Guest = guest,
          Spectator = spectator,
          UsePlayer = player.HasValue,
          Player = player ?? 0,
          InputDelay = inputDelay,
          MaxPrediction = maxPrediction,
          Timeout = timeout,
          MinPlayers = minPlayers,
          AfterTick = afterTick != null ? CallbackScope.AfterTickPointer : default,
        })) {
      (World, this.afterTick) = (world, afterTick);
    }

    public World World { get; }
    public SessionInfo Info => Api.fps_session_get_info(Handle);
    public SessionStatus Status => Info.Status;

    /// <summary>Of the ticks that the last advance first played, which may yet be undone.</summary>
    public ReadOnlySpan<Event> Events => Api.fps_session_events(Handle, 0, ref events);

    /// <summary>Of the ticks that the last advance confirmed.</summary>
    public ReadOnlySpan<Event> ConfirmedEvents =>
        Api.fps_session_events(Handle, 1, ref confirmedEvents);

    /// <inheritdoc cref="Native.fps_session_peers"/>
    public ReadOnlySpan<Peer> Peers => Api.fps_session_peers(Handle, ref peers);

    /// <inheritdoc cref="Native.fps_session_desync"/>
    public Verification Desync => Api.fps_session_desync(Handle);

    /// <summary>
    /// Brings the world to the present, and gives <see cref="Events"/>. Call it once for each tick
    /// of real time. An edit that was made outside <c>afterTick</c> is undone.
    /// </summary>
    public ReadOnlySpan<Event> Advance(Input? input = null) {
      Input given = input ?? default;
      using (new CallbackScope(this, World, afterTick))
        Api.fps_session_advance(Handle, World.Handle, input.HasValue ? &given : null);
      return Events;
    }

    /// <summary>
    /// Takes the next packet to send: call it after each advance until it gives false. For a guest,
    /// <c>peer</c> is always 0.
    /// </summary>
    public bool NextPacket(out uint peer, out ReadOnlySpan<byte> packet) {
      uint to;
      packet = Api.fps_session_next_packet(Handle, &to, ref outgoing);
      peer = to;
      return !packet.IsEmpty;
    }

    /// <summary>
    /// <c>peer</c> is any number that stands for the sender. A packet that is damaged or impossible
    /// throws <see cref="InputException"/>, and the session goes on.
    /// </summary>
    public void Receive(uint peer, ReadOnlySpan<byte> packet) {
      fixed (byte* bytes = &Lists.First(packet))
        Api.fps_session_receive(Handle, peer, bytes, (nuint)packet.Length);
    }

    /// <summary>Ends one guest's part.</summary>
    public void Drop(uint peer) => Api.fps_session_drop(Handle, peer);

    /// <summary>Ends this peer's part. The next packets tell the others so.</summary>
    public void Close() => Api.fps_session_close(Handle);

    /// <inheritdoc cref="Native.fps_session_restore_confirmed"/>
    public void RestoreConfirmed() => Api.fps_session_restore_confirmed(Handle, World.IdleHandle);

    private static SessionHandle Create(World world, SessionOptions options) =>
        Api.fps_session_create(world.Handle, &options);
  }
}
