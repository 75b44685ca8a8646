<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>io.peekpop.Settings</id>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>MIT</project_license>
  <name>PeekPop Settings</name>
  <summary>Set up force click for your hand</summary>
  <description>
    <p>Press firmly on a word, a link or a file to preview it, and harder to open it.</p>
    <ul>
      <li>See how hard you press, and why a press did not peek</li>
      <li>Choose the sensitivity and the strength of the tick, or calibrate</li>
      <li>Choose what a force click does, in every app or in one</li>
    </ul>
  </description>
  <launchable type="desktop-id">io.peekpop.Settings.desktop</launchable>
  <translation type="gettext">peekpop</translation>
  <provides>
    <binary>peekpop-settings</binary>
  </provides>
  <supports>
    <control>keyboard</control>
    <control>pointing</control>
    <control>touch</control>
  </supports>
  <requires>
    <display_length compare="ge">360</display_length>
  </requires>
  <content_rating type="oars-1.1"/>
</component>
