/// The version that every program reports. `make deb` copies it into the Debian changelog.
package let peekpopVersion = "0.3.0"
