import CGIO

/// An absolute URI.
package struct Address: Sendable {
  package let text: String
  /// In lower case.
  package let scheme: String
  /// In ASCII, so that no letter of another alphabet passes for a Latin one.
  package let host: String?

  package init?(_ text: String) {
    guard let uri = g_uri_parse(text, peekpop_uri_as_written, nil) else { return nil }
    defer { g_uri_unref(uri) }
    self.text = text
    scheme = String(cString: g_uri_get_scheme(uri))
    host = g_uri_get_host(uri).flatMap { String(taking: g_hostname_to_ascii($0)) }.flatMap { $0.isEmpty ? nil : $0 }
  }

  package init?(file path: String) {
    guard let text = String(taking: g_filename_to_uri(path, nil, nil)) else { return nil }
    self.init(text)
  }

  /// Hands it to the user's app for it, and waits until that has taken it.
  ///
  /// `XDG_ACTIVATION_TOKEN` goes along, so that the app may take the focus.
  package func open() throws(GLibError) {
    let context = g_object_new_with_properties(Self.contextType, 0, nil, nil)
    defer { g_object_unref(context) }
    let loop = MainLoop()
    var outcome: Result<gboolean, GLibError>?
    // The call that waits would return before a D-Bus app has heard of it.
    startAsync {
      g_app_info_launch_default_for_uri_async(text, context?.cast(), nil, $0, $1)
    } finish: { result in
      outcome = GLibError.result { g_app_info_launch_default_for_uri_finish(result, &$0) }
      loop.quit()
    }
    loop.run()
    _ = try outcome?.get()
  }

  /// GIO takes a token only from a subclass of `GAppLaunchContext`.
  private static let contextType = g_type_register_static_simple(
    g_app_launch_context_get_type(), "PeekPopLaunchContext", guint(MemoryLayout<GAppLaunchContextClass>.size),
    { type, _ in
      type?.assumingMemoryBound(to: GAppLaunchContextClass.self).pointee.get_startup_notify_id = { _, _, _ in
        g_strdup(g_getenv("XDG_ACTIVATION_TOKEN"))
      }
    }, guint(MemoryLayout<GAppLaunchContext>.size), nil, .init(rawValue: 0))
}
