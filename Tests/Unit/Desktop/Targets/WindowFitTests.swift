import PeekPopModel
import Testing

@testable import PeekPopTargets

/// Where the desktop's point (300, 300) is for an app. Rectangles are x, y, width and height.
private func place(app: [Int], frame: [Double], surface: [Double], scale: Double = 1, isX11: Bool = false) -> Pixel? {
  let areas = [frame, surface].map { Rectangle(x: $0[0], y: $0[1], width: $0[2], height: $0[3]) }
  let window = AppWindow(
    appID: "", process: 1, title: "", frame: areas[0], surface: areas[1], scale: scale, isX11: isX11)
  return WindowFit(Box(x: app[0], y: app[1], width: app[2], height: app[3]), to: window)?.convert(Point(300, 300))
}

@Test func findsEachToolkitsOrigin() {
  let frame = [100.0, 200, 440, 480]
  let shadowed = [74.0, 177, 492, 532]
  #expect(place(app: [0, 0, 440, 480], frame: frame, surface: shadowed) == [200, 100], "GTK 4")
  #expect(place(app: [0, 0, 492, 532], frame: frame, surface: shadowed) == [226, 123], "GTK 3")
  #expect(place(app: [26, 23, 440, 480], frame: frame, surface: shadowed) == [226, 123], "Firefox")
  #expect(place(app: [0, 0, 438, 440], frame: frame, surface: shadowed) == [199, 61], "Qt with its own title bar")
  #expect(place(app: [0, 0, 432, 447], frame: frame, surface: [104, 229, 432, 447]) == [196, 71], "KWin's title bar")
  #expect(place(app: [0, -37, 440, 480], frame: frame, surface: shadowed, isX11: true) == [200, 63], "GTK 3 on X11")
}

@Test func findsTheScale() {
  let frame = [100.0, 200, 440, 480]
  #expect(place(app: [0, 0, 440, 480], frame: frame, surface: frame, scale: 1.5) == [200, 100])
  #expect(place(app: [0, 0, 660, 720], frame: frame, surface: frame, scale: 1.5) == [300, 150])
  #expect(place(app: [0, 0, 880, 960], frame: frame, surface: frame, scale: 1.5) == [400, 200])
  #expect(place(app: [0, 0, 220, 240], frame: frame, surface: frame, scale: 2) == [100, 50])
  #expect(place(app: [0, 0, 220, 240], frame: frame, surface: frame, isX11: true) == [100, 50])
}

@Test func refusesAnotherWindowAndNonsense() {
  let frame = [100.0, 200, 440, 480]
  #expect(place(app: [0, 0, 220, 240], frame: frame, surface: frame) == nil)
  #expect(place(app: [-1, -1, -1, -1], frame: frame, surface: frame) == nil)
  #expect(place(app: [Int(Int32.max), 0, 440, 480], frame: frame, surface: frame) == nil)
  for odd in [0, -1, Double.nan, .infinity] {
    #expect(
      place(app: [0, 0, 9, 99], frame: [odd, odd, odd, odd], surface: [0, 0, odd, 0], scale: odd, isX11: true) == nil)
  }
}

@Test func tellsWindowsApartByTitle() {
  #expect(WindowFit.closest(["Doc", "Docs", "Music", ""], to: "Docs — Dolphin") == [1])
  #expect(WindowFit.closest(["Docs", "Music", "Docs"], to: "Docs") == [0, 2])
  #expect(WindowFit.closest(["a", "b"], to: "c") == [0, 1])
}
