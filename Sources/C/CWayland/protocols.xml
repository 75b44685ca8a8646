<?xml version="1.0" encoding="UTF-8"?>
<!-- The messages that the agent uses beyond the core protocol, each in its place. `make protocols` generates the C. -->
<protocol name="peekpop">
  <interface name="org_kde_kwin_keystate" version="5">
    <request name="fetchStates"/>
    <event name="stateChanged">
      <arg name="key" type="uint"/>
      <arg name="state" type="uint"/>
    </event>
  </interface>

  <interface name="org_kde_kwin_fake_input" version="4">
    <request name="authenticate">
      <arg name="application" type="string"/>
      <arg name="reason" type="string"/>
    </request>
    <request name="pointer_motion">
      <arg name="dx" type="fixed"/>
      <arg name="dy" type="fixed"/>
    </request>
    <request name="button">
      <arg name="button" type="uint"/>
      <arg name="state" type="uint"/>
    </request>
    <request name="axis">
      <arg name="axis" type="uint"/>
      <arg name="value" type="fixed"/>
    </request>
    <request name="touch_down" since="2">
      <arg name="id" type="uint"/>
      <arg name="x" type="fixed"/>
      <arg name="y" type="fixed"/>
    </request>
    <request name="touch_motion" since="2">
      <arg name="id" type="uint"/>
      <arg name="x" type="fixed"/>
      <arg name="y" type="fixed"/>
    </request>
    <request name="touch_up" since="2">
      <arg name="id" type="uint"/>
    </request>
    <request name="touch_cancel" since="2"/>
    <request name="touch_frame" since="2"/>
    <request name="pointer_motion_absolute" since="3">
      <arg name="x" type="fixed"/>
      <arg name="y" type="fixed"/>
    </request>
    <request name="keyboard_key" since="4">
      <arg name="key" type="uint"/>
      <arg name="state" type="uint"/>
    </request>
  </interface>

  <interface name="xdg_activation_v1" version="1">
    <request name="destroy" type="destructor"/>
    <request name="get_activation_token">
      <arg name="id" type="new_id" interface="xdg_activation_token_v1"/>
    </request>
  </interface>

  <interface name="xdg_activation_token_v1" version="1">
    <request name="set_serial">
      <arg name="serial" type="uint"/>
      <arg name="seat" type="object" interface="wl_seat"/>
    </request>
    <request name="set_app_id">
      <arg name="app_id" type="string"/>
    </request>
    <request name="set_surface">
      <arg name="surface" type="object" interface="wl_surface"/>
    </request>
    <request name="commit"/>
    <event name="done">
      <arg name="token" type="string"/>
    </event>
  </interface>
</protocol>
