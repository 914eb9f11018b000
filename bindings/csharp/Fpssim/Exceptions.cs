using System;
using Fpssim.Interop;

namespace Fpssim {
  /// <summary>The base of fpssim's exceptions. A call that is refused changes nothing.</summary>
  public class FpssimException : Exception {
    internal FpssimException(Status status, string message) : base(message) => Status = status;

    public Status Status { get; }

    internal static unsafe void Check(Status status, Error* error) {
      if (status == Status.Ok) return;
      string message = error->Message;
      throw status switch {
        Status.ErrorInput => new InputException(message),
        Status.ErrorScenario => new ScenarioException(message),
        Status.ErrorReplay => new ReplayException(message),
        Status.ErrorCapacity => new CapacityException(message),
        _ => new FpssimException(status, message),
      };
    }
  }

  /// <summary>A scenario or level that cannot be read, compiled or saved.</summary>
  public sealed class ScenarioException : FpssimException {
    internal ScenarioException(string message) : base(Status.ErrorScenario, message) { }
  }

  /// <summary>A replay that cannot be read or written.</summary>
  public sealed class ReplayException : FpssimException {
    internal ReplayException(string message) : base(Status.ErrorReplay, message) { }
  }

  /// <summary>A bad argument, such as NaN, an unknown actor or a span of another length.</summary>
  public class InputException : FpssimException {
    internal InputException(string message, Status status = Status.ErrorInput)
        : base(status, message) { }
  }

  /// <summary>One of the scenario's capacities is full.</summary>
  public sealed class CapacityException : InputException {
    internal CapacityException(string message) : base(message, Status.ErrorCapacity) { }
  }
}
