using System;
using Fpssim.Interop;

namespace Fpssim {
  public sealed unsafe partial class World {
    private Overlap[] overlaps = Array.Empty<Overlap>();
    private Point[] corners = Array.Empty<Point>();
    private Point[] routePoints = Array.Empty<Point>();
    private LegKind[] routeKinds = Array.Empty<LegKind>();

    /// <inheritdoc cref="Native.fps_world_raycast"/>
    public Hit? Raycast(Point origin, Point direction, double maxDistance = double.PositiveInfinity,
                        uint mask = Constants.AllLayers, uint ignore = 0) {
      Hit hit = Api.fps_world_raycast(Handle, &origin, &direction, maxDistance, mask, ignore);
      return hit.IsHit ? hit : null;
    }

    /// <inheritdoc cref="Native.fps_world_sweep"/>
    public Hit? Sweep(Point position, Point direction, double maxDistance = double.PositiveInfinity,
                      float radius = 0.3f, float height = 1.75f, uint mask = Constants.AllLayers,
                      uint ignore = 0) {
      Hit hit = Api.fps_world_sweep(Handle, &position, radius, height, &direction, maxDistance,
                                    mask, ignore);
      return hit.IsHit ? hit : null;
    }

    /// <summary>What the shape touches in <c>mask</c>. Only a hull takes <c>points</c>.</summary>
    public ReadOnlySpan<Overlap> Overlap(Shape shape, ReadOnlySpan<Point> points = default,
                                         uint mask = Constants.AllLayers) {
      fixed (Point* hull = &Lists.FirstOrNull(points)) {
        return Api.fps_world_overlap(Handle, &shape, (double*)hull, (nuint)points.Length, mask,
                                     ref overlaps);
      }
    }

    /// <summary>A route for a body of <c>actor</c>'s size, by default the first actor's.</summary>
    public Route FindRoute(Point start, Point goal, uint actor = 0) {
      nuint count;
      int complete;
      do {
        if (routeKinds.Length < routePoints.Length) routeKinds = new LegKind[routePoints.Length];
        fixed (Point* points = routePoints)
        fixed (LegKind* kinds = routeKinds) {
          Api.fps_world_find_route_legs(Handle, &start, &goal, actor, (double*)points, (uint*)kinds,
                                        (nuint)routePoints.Length, &count, &complete);
        }
      } while (Lists.Grow(ref routePoints, count));
      return new Route(routePoints.AsSpan(0, (int)count),
                       routeKinds.AsSpan(0, Math.Max((int)count - 1, 0)), complete != 0);
    }

    /// <summary>The corners that an actor's brain has still to pass.</summary>
    public ReadOnlySpan<Point> ActorRoute(uint actor) {
      nuint count;
      do {
        fixed (Point* points = corners)
          Api.fps_world_actor_route(Handle, actor, (double*)points, (nuint)corners.Length, &count);
      } while (Lists.Grow(ref corners, count));
      return corners.AsSpan(0, (int)count);
    }

    /// <summary>The nearest place on <c>actor</c>'s navmesh; null if that is empty.</summary>
    public Point? NearestPoint(Point point, uint actor = 0) {
      int found;
      Point nearest = Api.fps_world_nearest_point(Handle, &point, actor, &found);
      return found != 0 ? nearest : null;
    }

    /// <summary>
    /// A place on <c>actor</c>'s navmesh, drawn evenly by <c>seed</c>, that can be reached from
    /// <c>around</c>. It is null if the navmesh is empty, or <c>around</c> is nowhere near it.
    /// </summary>
    public Point? RandomPoint(ulong seed, Point? around = null, uint actor = 0) {
      Point given = around ?? default;
      double* start = around.HasValue ? (double*)&given : null;
      int found;
      Point drawn = Api.fps_world_random_point(Handle, seed, start, actor, &found);
      return found != 0 ? drawn : null;
    }
  }

  /// <summary>What <see cref="World.FindRoute"/> gives, in buffers that it uses again.</summary>
  public readonly ref struct Route {
    internal Route(ReadOnlySpan<Point> points, ReadOnlySpan<LegKind> kinds, bool complete) {
      Points = points;
      Kinds = kinds;
      Complete = complete;
    }

    /// <summary>They begin with the start.</summary>
    public ReadOnlySpan<Point> Points { get; }

    /// <summary>How the leg from each point to the next is travelled.</summary>
    public ReadOnlySpan<LegKind> Kinds { get; }

    /// <summary>If it is not, the route ends as near to the goal as it can.</summary>
    public bool Complete { get; }
  }
}
