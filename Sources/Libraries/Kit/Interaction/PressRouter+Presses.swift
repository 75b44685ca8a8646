/// For the C API, whose client is a router.
extension PressRouter {
  package func claim(_ press: Press, silently: Bool) { claim(press, silent: silently) }

  package func tick(during press: Press) { playDetent(during: press) }
}
