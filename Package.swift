// swift-tools-version: 6.3
import PackageDescription

func system(_ name: String, _ library: String, apt: String) -> Target {
  .systemLibrary(name: name, pkgConfig: library, providers: [.apt([apt])])
}

func library(_ name: String, uses: [Target.Dependency] = []) -> Target {
  .target(name: name, dependencies: uses)
}

/// A library on the path of every frame. Debug builds and tests check exclusive access to memory; in a release build
/// those checks would be some 2,500 instructions a frame.
func hotLibrary(_ name: String, uses: [Target.Dependency]) -> Target {
  let unchecked = SwiftSetting.unsafeFlags(["-enforce-exclusivity=unchecked"], .when(configuration: .release))
  return .target(name: name, dependencies: uses, swiftSettings: [unchecked])
}

func program(_ name: String, uses: [Target.Dependency]) -> Target {
  .executableTarget(name: name, dependencies: uses)
}

func tests(of name: String, alsoUsing others: [Target.Dependency] = []) -> Target {
  .testTarget(name: name + "Tests", dependencies: [.byName(name: name)] + others)
}

let foundations: [Target] = [
  library("CLinux"),
  library("PeekPopProtocol"),
  library("PeekPopText"),
  library("PeekPopSystem", uses: ["CLinux"]),
  library("PeekPopClient", uses: ["PeekPopProtocol", "PeekPopSystem"]),
  library("PeekPopCommandLine", uses: ["PeekPopProtocol", "PeekPopSystem", "PeekPopText"]),
  tests(of: "PeekPopProtocol"),
  tests(of: "PeekPopSystem"),
  tests(of: "PeekPopCommandLine"),
]

let daemon: [Target] = [
  system("CEvdev", "libevdev", apt: "libevdev-dev"),
  system("CUdev", "libudev", apt: "libudev-dev"),
  system("CSystemd", "libsystemd", apt: "libsystemd-dev"),
  system("CJSON", "json-c", apt: "libjson-c-dev"),
  system("CYAML", "yaml-0.1", apt: "libyaml-dev"),
  hotLibrary("PeekPopCore", uses: ["PeekPopProtocol"]),
  library("PeekPopConfiguration", uses: ["PeekPopCore", "PeekPopProtocol", "PeekPopSystem", "PeekPopText"]),
  hotLibrary("PeekPopRecordings", uses: ["CYAML", "PeekPopCore", "PeekPopProtocol", "PeekPopSystem", "PeekPopText"]),
  hotLibrary("PeekPopDevices", uses: ["CEvdev", "CUdev", "PeekPopCore", "PeekPopProtocol", "PeekPopSystem"]),
  .target(
    name: "PeekPopVarlink", dependencies: ["CJSON", "PeekPopProtocol"],
    resources: [.embedInCode("io.peekpop.Daemon.varlink"), .embedInCode("org.varlink.service.varlink")]),
  library("PeekPopSeats", uses: ["CSystemd", "PeekPopSystem"]),
  hotLibrary(
    "PeekPopService",
    uses: [
      "CLinux", "CSystemd", "PeekPopConfiguration", "PeekPopCore", "PeekPopDevices", "PeekPopProtocol",
      "PeekPopRecordings", "PeekPopSeats", "PeekPopSystem", "PeekPopText", "PeekPopVarlink",
    ]),
  hotLibrary(
    "PeekPopTuning",
    uses: ["PeekPopConfiguration", "PeekPopCore", "PeekPopProtocol", "PeekPopRecordings", "PeekPopText"]),
  program("peekpopd", uses: ["PeekPopCommandLine", "PeekPopConfiguration", "PeekPopProtocol", "PeekPopService"]),
  program(
    "peekpopctl",
    uses: [
      "PeekPopActionsCommand", "PeekPopBindings", "PeekPopClient", "PeekPopCommandLine", "PeekPopConfiguration",
      "PeekPopCore", "PeekPopDevices", "PeekPopProtocol", "PeekPopRecordings", "PeekPopSystem", "PeekPopText",
      "PeekPopTuning",
    ]),
  tests(of: "PeekPopCore", alsoUsing: ["PeekPopProtocol"]),
  tests(of: "PeekPopConfiguration", alsoUsing: ["PeekPopCore", "PeekPopProtocol", "PeekPopText"]),
  tests(of: "PeekPopRecordings", alsoUsing: ["PeekPopCore", "PeekPopText"]),
  tests(of: "PeekPopService", alsoUsing: ["PeekPopSeats", "PeekPopSystem"]),
  tests(of: "PeekPopTuning", alsoUsing: ["PeekPopProtocol"]),
]

let session: [Target] = [
  // GIO's own pkg-config file adds only -pthread, which SwiftPM warns about. The module map links the library.
  system("CGIO", "gobject-2.0", apt: "libglib2.0-dev"),
  // Likewise for libcanberra and -D_REENTRANT.
  .systemLibrary(name: "CCanberra", providers: [.apt(["libcanberra-dev"])]),
  library("PeekPopActions", uses: ["CGIO", "PeekPopProtocol", "PeekPopSystem", "PeekPopText"]),
  library(
    "PeekPopActionsCommand",
    uses: ["PeekPopActions", "PeekPopCommandLine", "PeekPopProtocol", "PeekPopSystem", "PeekPopText"]),
  library("PeekPopBindings", uses: ["PeekPopConfiguration", "PeekPopProtocol", "PeekPopSystem", "PeekPopText"]),
  program(
    "peekpop-agent",
    uses: [
      "CCanberra", "CLinux", "PeekPopActions", "PeekPopBindings", "PeekPopClient", "PeekPopCommandLine",
      "PeekPopProtocol", "PeekPopSystem", "PeekPopText",
    ]),
  tests(of: "PeekPopActions", alsoUsing: ["PeekPopProtocol", "PeekPopSystem"]),
  tests(of: "PeekPopBindings", alsoUsing: ["PeekPopProtocol", "PeekPopSystem", "PeekPopText"]),
]

let kit: [Target] = [
  library("PeekPopKit", uses: ["PeekPopClient", "PeekPopProtocol", "PeekPopSystem"]),
  tests(of: "PeekPopKit", alsoUsing: ["PeekPopClient", "PeekPopProtocol", "PeekPopSystem"]),
]

let gtk: [Target] = [
  system("CGTK", "gtk4", apt: "libgtk-4-dev"),
  library("PeekPopGTK", uses: ["CGTK", "PeekPopKit"]),
  program(
    "peekpop-gallery",
    uses: ["CGTK", "PeekPopActions", "PeekPopCommandLine", "PeekPopGTK", "PeekPopKit", "PeekPopSystem", "PeekPopText"]),
  tests(of: "PeekPopGTK", alsoUsing: ["PeekPopKit"]),
]

let fuzzer = Target.executableTarget(
  name: "peekpop-fuzz",
  dependencies: [
    "PeekPopBindings", "PeekPopConfiguration", "PeekPopCore", "PeekPopProtocol", "PeekPopRecordings", "PeekPopText",
    "PeekPopTuning", "PeekPopVarlink",
  ], path: "Tests/Fuzz/Sources")

func isSet(_ variable: String) -> Bool { Context.environment[variable] == "1" }

// The fuzzer links only with libFuzzer's flags, so Tests/Fuzz/run asks for it.
let targets =
  foundations + daemon + session + kit + (isSet("PEEKPOP_NO_GTK") ? [] : gtk) + (isSet("PEEKPOP_FUZZ") ? [fuzzer] : [])
let libraries = ["PeekPopKit", "PeekPopActions", "PeekPopGTK"]

let package = Package(
  name: "peekpop",
  products: targets.compactMap { target in
    if target.type == .executable { return .executable(name: target.name, targets: [target.name]) }
    return libraries.contains(target.name) ? .library(name: target.name, targets: [target.name]) : nil
  },
  targets: targets,
  swiftLanguageModes: [.v6]
)
