/// The reply to `GetStatus`.
package struct DaemonStatus: Equatable, Sendable {
  package var version: String
  package var isRealtime: Bool
  package var subscribers: Int
  /// Why the caller gets no presses now, or nil if it does.
  package var refusal: String?

  package init(version: String, isRealtime: Bool, subscribers: Int, refusal: String?) {
    self.version = version
    self.isRealtime = isRealtime
    self.subscribers = subscribers
    self.refusal = refusal
  }
}

extension DaemonStatus: JSONRepresentable {
  package var json: JSONValue {
    [
      "version": version, "realtime": isRealtime, "subscribers": subscribers, "receiving": refusal == nil,
      "explanation": refusal,
    ]
  }

  package init(json: JSONValue) {
    self.init(
      version: json["version"].string ?? "", isRealtime: json["realtime"].bool ?? false,
      subscribers: json["subscribers"].int ?? 0,
      refusal: json["receiving"].bool == true ? nil : json["explanation"].string ?? "the daemon gives no reason")
  }
}
