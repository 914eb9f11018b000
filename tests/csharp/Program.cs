using System;
using System.Linq;
using System.Reflection;

namespace Fpssim.Tests {
  // Runs each public method of the classes named *Tests. With an argument, prints a Description.
  internal static class Program {
    private static int Main(string[] arguments) {
      if (arguments.Length > 0) {
        Description.Print();
        return 0;
      }
      int failures = 0;
      var tests = typeof(Program).Assembly.GetTypes()
          .Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal))
          .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static));
      foreach (MethodInfo test in tests) {
        try {
          test.Invoke(null, null);
          Console.WriteLine($"passed {test.Name}");
        } catch (TargetInvocationException failure) {
          Console.WriteLine($"FAILED {test.Name}: {failure.InnerException}");
          ++failures;
        }
      }
      return failures == 0 ? 0 : 1;
    }
  }
}
