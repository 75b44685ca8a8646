import CPeekPop
import PeekPopGLib

/// The Swift side of a GObject, which owns it.
///
/// A handler may drop the object while its peer is still at work. So a peer looks at ``object`` anew after each signal.
package protocol Peer: AnyObject {
  /// Nil once the object has let go of its peer.
  var object: OpaquePointer? { get set }

  /// Brings the peer in line with the object's properties.
  func readProperties(of object: OpaquePointer)

  /// Ends whatever is under way. Signals may still be emitted.
  func stop()
}

private let key = "peekpop-peer"

/// What the object keeps. Two libraries each have this type, and each looks only at its own objects.
private struct Attachment {
  let peer: any Peer
  let handler: gulong
}

extension Peer {
  package static func of(_ object: OpaquePointer?) -> Self? {
    object.flatMap { UserData<Attachment>.value(of: g_object_get_data($0.cast(), key)) }?.peer as? Self
  }

  package func attach(to object: OpaquePointer) {
    self.object = object
    let handler = object.onChange { _ in Self.of(object)?.readProperties(of: object) }
    g_object_set_data(object.cast(), key, UserData.retain(Attachment(peer: self, handler: handler)))
    readProperties(of: object)
  }
}

package func detachPeer(from object: OpaquePointer) {
  let data = g_object_steal_data(object.cast(), key)
  guard let attachment = UserData<Attachment>.value(of: data) else { return }
  releaseUserData(data)
  object.disconnect(attachment.handler)
  attachment.peer.stop()
  attachment.peer.object = nil
}
