import CGIO

/// The `file:` address of an absolute path.
package func fileAddress(of path: String) -> String? { String(taking: g_filename_to_uri(path, nil, nil)) }

/// Hands an address to the user's app for it, and waits until that has taken it. Not for the agent itself: once GIO has
/// read a desktop entry, it looks for missing folders every four seconds.
///
/// `XDG_ACTIVATION_TOKEN` goes along, so that the app may take the focus.
///
/// - Parameter type: The content type that chooses the app. Without one, the scheme does.
package func openInDefaultApp(_ address: String, type: String?) throws(GLibError) {
  let type = type ?? "x-scheme-handler/" + (String(taking: g_uri_parse_scheme(address))?.lowercased() ?? "")
  guard let app = g_app_info_get_default_for_type(type, 0) else {
    throw GLibError(remoteName: nil, description: "no app is set to open \(type)")
  }
  let context = g_object_new_with_properties(contextType, 0, nil, nil)
  let addresses = g_list_append(nil, g_strdup(address))
  defer {
    g_list_free_full(addresses, g_free)
    g_object_unref(context)
    g_object_unref(app.raw)
  }
  let loop = MainLoop()
  var outcome: Result<gboolean, GLibError>?
  // The call that waits would return before a D-Bus app has heard of it.
  startAsync {
    g_app_info_launch_uris_async(app, addresses, context?.cast(), nil, $0, $1)
  } finish: { result in
    outcome = GLibError.result { g_app_info_launch_uris_finish(app, result, &$0) }
    loop.quit()
  }
  loop.run()
  // GIO's message may hold the address, and ours go to the log.
  if case .failure = outcome { throw GLibError(remoteName: nil, description: "the app for \(type) does not start") }
}

/// GIO takes a token only from a subclass of `GAppLaunchContext`.
private let contextType = g_type_register_static_simple(
  g_app_launch_context_get_type(), "PeekPopLaunchContext", guint(MemoryLayout<GAppLaunchContextClass>.size),
  { type, _ in
    type?.assumingMemoryBound(to: GAppLaunchContextClass.self).pointee.get_startup_notify_id = { _, _, _ in
      g_strdup(g_getenv("XDG_ACTIVATION_TOKEN"))
    }
  }, guint(MemoryLayout<GAppLaunchContext>.size), nil, .init(rawValue: 0))
