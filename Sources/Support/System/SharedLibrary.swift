import Glibc

/// A C library that is loaded when it is first needed, and stays.
package struct SharedLibrary: @unchecked Sendable {
  package let name: String
  private let handle: UnsafeMutableRawPointer

  /// The first of these that is installed.
  package init?(_ names: some Sequence<String>) {
    for name in names {
      guard let handle = dlopen(name, RTLD_LAZY) else { continue }
      (self.name, self.handle) = (name, handle)
      return
    }
    return nil
  }

  package func function<Function>(_ name: String) -> Function { unsafeBitCast(dlsym(handle, name), to: Function.self) }
}
