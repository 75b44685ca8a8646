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

/// The object's peer. Each of the two libraries has its own copy of this code, and looks only at its own objects.
package func peer(of object: OpaquePointer?) -> (any Peer)? {
  object.flatMap { UserData<any Peer>.value(of: g_object_get_data($0.cast(), key)) }
}

package func detachPeer(from object: OpaquePointer) {
  guard let peer = peer(of: object) else { return }
  releaseUserData(g_object_steal_data(object.cast(), key))
  peer.stop()
  peer.object = nil
}

extension Peer {
  package static func of(_ object: OpaquePointer?) -> Self? { peer(of: object) as? Self }

  package func attach(to object: OpaquePointer) {
    self.object = object
    g_object_set_data(object.cast(), key, UserData<any Peer>.retain(self))
    readProperties(of: object)
  }
}
