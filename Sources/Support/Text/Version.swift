/// The version that every program reports.
package let peekpopVersion = "0.1.0"
