import CGIO

/// GLib's default main loop.
package final class MainLoop {
  private let loop = g_main_loop_new(nil, 0)

  package init() {}

  deinit { g_main_loop_unref(loop) }

  /// Returns after `quit`.
  package func run() { g_main_loop_run(loop) }

  package func quit() { g_main_loop_quit(loop) }
}

/// A handler stays in the main loop for as long as this is kept.
package final class Registration {
  private let remove: () -> Void

  package init(remove: @escaping () -> Void) { self.remove = remove }

  deinit { remove() }
}

extension Registration {
  /// Calls `handler` once, after that many microseconds.
  package static func after(_ delay: Int64, _ handler: @escaping () -> Void) -> Registration {
    let source = g_timeout_source_new(guint(clamping: (delay + 999) / 1000))
    return attach(source, handler) { data in
      UserData<() -> Void>.value(of: data)?()
      return 0
    }
  }

  /// Calls `handler` whenever the descriptor is readable or has hung up. Drop it before closing the descriptor.
  package static func whenReadable(_ descriptor: Int32, _ handler: @escaping () -> Void) -> Registration {
    let callback: GUnixFDSourceFunc = { _, _, data in
      UserData<() -> Void>.value(of: data)?()
      return 1
    }
    return attach(g_unix_fd_source_new(descriptor, G_IO_IN), handler, unsafeBitCast(callback, to: GSourceFunc.self))
  }

  /// Calls `handler` each time that the process gets SIGHUP, SIGINT or SIGTERM.
  package static func onSignal(_ number: Int32, _ handler: @escaping () -> Void) -> Registration {
    attach(g_unix_signal_source_new(number), handler) { data in
      UserData<() -> Void>.value(of: data)?()
      return 1
    }
  }

  private static func attach(
    _ source: UnsafeMutablePointer<GSource>?, _ handler: @escaping () -> Void, _ callback: GSourceFunc
  ) -> Registration {
    g_source_set_callback(source, callback, UserData.retain(handler)) { releaseUserData($0) }
    g_source_attach(source, nil)
    return Registration {
      g_source_destroy(source)
      g_source_unref(source)
    }
  }
}

/// Runs `work` once in the main loop. It may be called on any thread.
package func runLater(milliseconds: UInt32 = 0, _ work: @escaping () -> Void) {
  let fire: GSourceFunc = { data in
    UserData<() -> Void>.value(of: data)?()
    return 0
  }
  g_timeout_add_full(G_PRIORITY_DEFAULT, milliseconds, fire, UserData.retain(work)) { releaseUserData($0) }
}

/// Starts one of GIO's asynchronous calls. `finish` gets its `GAsyncResult` in the main loop.
package func startAsync(
  _ start: (GAsyncReadyCallback, gpointer) -> Void, finish: @escaping (_ result: OpaquePointer?) -> Void
) {
  let callback: GAsyncReadyCallback = { _, result, data in
    UserData<(OpaquePointer?) -> Void>.value(of: data)?(result)
    releaseUserData(data)
  }
  start(callback, UserData.retain(finish))
}
