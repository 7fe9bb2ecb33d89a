<?xml version="1.0" encoding="UTF-8"?>
<!-- One panel that holds only the tray. With no settings, xfce4-panel opens a dialog instead. -->
<channel name="xfce4-panel" version="1.0">
  <property name="configver" type="int" value="2"/>
  <property name="plugins" type="empty">
    <property name="plugin-1" type="string" value="systray"/>
  </property>
  <property name="panels" type="array">
    <value type="int" value="0"/>
    <property name="panel-0" type="empty">
      <property name="plugin-ids" type="array"><value type="int" value="1"/></property>
      <property name="size" type="uint" value="28"/>
      <property name="position" type="string" value="p=6;x=0;y=0"/>
    </property>
  </property>
</channel>
