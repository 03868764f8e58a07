<?xml version="1.0"?>
<robot name="arm">
  <material name="red"><color rgba="1 0 0 1"/></material>
  <link name="base">
    <visual><geometry><cylinder radius="0.1" length="0.05"/></geometry><material name="red"/></visual>
  </link>
  <link name="column"><visual><geometry><box size="0.05 0.05 0.4"/></geometry></visual></link>
  <link name="boom"/>
  <link name="hand"><visual><geometry><sphere radius="0.03"/></geometry></visual></link>
  <link name="left_finger"/>
  <link name="right_finger"/>
  <link name="left_pad"/>
  <link name="tool0"/>
  <joint name="turn" type="continuous"><parent link="base"/><child link="column"/><axis xyz="0 0 1"/></joint>
  <joint name="lift" type="prismatic">
    <parent link="column"/><child link="boom"/><origin xyz="0 0 0.2"/><axis xyz="0 0 1"/>
    <limit lower="0.1" upper="0.4" velocity="0.2"/>
  </joint>
  <joint name="wrist" type="revolute">
    <parent link="boom"/><child link="hand"/><origin xyz="0.5 0 0" rpy="1.5707963267948966 0 0"/><axis xyz="0 0 1"/>
    <limit lower="-1.5" upper="1.5" velocity="1"/>
  </joint>
  <joint name="grip" type="revolute">
    <parent link="hand"/><child link="left_finger"/><origin xyz="0.05 0.02 0"/><axis xyz="0 0 1"/><limit lower="0" upper="1"/>
  </joint>
  <joint name="other_grip" type="revolute">
    <parent link="hand"/><child link="right_finger"/><origin xyz="0.05 -0.02 0"/><axis xyz="0 0 1"/><limit/>
    <mimic joint="grip" multiplier="-1"/>
  </joint>
  <joint name="pad" type="revolute">
    <parent link="left_finger"/><child link="left_pad"/><origin xyz="0.1 0 0"/><axis xyz="0 0 1"/><limit/>
    <mimic joint="other_grip" offset="0.25"/>
  </joint>
  <joint name="mount" type="fixed"><parent link="hand"/><child link="tool0"/><origin xyz="0.2 0 0"/></joint>
</robot>
