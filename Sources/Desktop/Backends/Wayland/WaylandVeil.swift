import CWayland
import PeekPopModel

/// How compositors' rules know peekpop's layers.
package let layerNamespace = "peekpop"

/// Clear surfaces over the screens, which take the pointer and never the keyboard. They go with their connection.
final class WaylandVeil {
  private static let overlayLayer: UInt32 = 3
  private static let allEdges: UInt32 = 15

  private unowned let connection: WaylandConnection
  private let compositor: OpaquePointer
  private var sheets: [(surface: OpaquePointer, area: Rectangle)] = []

  /// - Parameter bounds: A compositor draws all that lies under a veil anew, so a small one is quicker.
  init?(over outputs: [WaylandOutput], within bounds: Rectangle? = nil, on connection: WaylandConnection) {
    guard let compositor = connection.bind(peekpop_compositor, version: 1),
      let layers = connection.bind(peekpop_layer_shell, version: 1),
      let viewports = connection.bind(peekpop_viewporter, version: 1),
      let pixel = connection.buffer(width: 1, height: 1, stride: 4, format: WL_SHM_FORMAT_ARGB8888.rawValue)
    else { return nil }
    (self.connection, self.compositor) = (connection, compositor)
    for output in outputs {
      let screen = output.screen.area
      let area = bounds?.clipped(to: screen) ?? screen
      guard area.width >= 1, area.height >= 1 else { continue }
      guard let surface = connection.adopt(wl_compositor_create_surface(compositor)) else { return nil }
      let viewport = connection.adopt(wp_viewporter_get_viewport(viewports, surface))
      let layer = zwlr_layer_shell_v1_get_layer_surface(
        layers, surface, output.object, Self.overlayLayer, layerNamespace)
      connection.adopt(layer) { opcode, values in
        guard opcode == 0, values[1].i > 0, values[2].i > 0 else { return }
        zwlr_layer_surface_v1_ack_configure(layer, values[0].u)
        wp_viewport_set_destination(viewport, values[1].i, values[2].i)
        wl_surface_attach(surface, pixel.object, 0, 0)
        wl_surface_commit(surface)
      }
      zwlr_layer_surface_v1_set_anchor(layer, Self.allEdges)
      zwlr_layer_surface_v1_set_exclusive_zone(layer, -1)
      zwlr_layer_surface_v1_set_margin(
        layer, Int32(area.y - screen.y), Int32(screen.x + screen.width - area.x - area.width),
        Int32(screen.y + screen.height - area.y - area.height), Int32(area.x - screen.x))
      sheets.append((surface, area))
    }
  }

  /// Calls `done` once the compositor shows it, and has looked again at what is under the pointer.
  func raise(_ done: @escaping () -> Void = {}) {
    for sheet in sheets { wl_surface_commit(sheet.surface) }
    connection.roundTrip { [connection] in
      VirtualPointer(on: connection)?.nudge()
      connection.roundTrip(done)
    }
  }

  /// Lets the pointer through to what is there. It counts from the next `raise`.
  func leaveOpen(_ hole: Rectangle) {
    for (surface, area) in sheets {
      let region = wl_compositor_create_region(compositor)
      wl_region_add(region, 0, 0, Int32(area.width), Int32(area.height))
      wl_region_subtract(region, Int32(hole.x - area.x), Int32(hole.y - area.y), Int32(hole.width), Int32(hole.height))
      wl_surface_set_input_region(surface, region)
      wl_region_destroy(region)
    }
  }

  /// For as long as the veil has the pointer.
  func hideCursor(of seat: OpaquePointer) {
    let pointer = wl_seat_get_pointer(seat)
    connection.adopt(pointer) { if $0 == 0 { wl_pointer_set_cursor(pointer, $1[0].u, nil, 0, 0) } }
  }

  /// - Parameter onUse: For a button that goes down or up, and for a scroll.
  func watch(_ seat: OpaquePointer, onEnter: @escaping (Point) -> Void = { _ in }, onUse: @escaping () -> Void = {}) {
    let (enter, button, axis): (UInt32, UInt32, UInt32) = (0, 3, 4)
    connection.adopt(wl_seat_get_pointer(seat)) { [sheets] opcode, values in
      if opcode == axis || opcode == button { onUse() }
      guard opcode == enter, let area = sheets.first(where: { $0.surface == values[1].o })?.area else { return }
      onEnter(Point(area.x + wl_fixed_to_double(values[2].f), area.y + wl_fixed_to_double(values[3].f)))
    }
  }
}
