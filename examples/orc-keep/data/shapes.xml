<!-- What the other templates are built from. -->
<templates>
  <template name="Box">
    <component name="Shape">
      <attr name="Mesh" type="enum" value="box" options="box, cylinder, cone, sphere"/>
      <attr name="Size" type="vec3" value="1 1 1" min="0"/>
      <attr name="Color" type="color" value="#ffffff"/>
      <attr name="Glows" type="bool" value="false"/>
      <attr name="If" type="enum" options="always, Hinge.Barred"/>
    </component>
  </template>

  <template name="Cylinder" extends="Box">
    <component name="Shape"><attr name="Mesh" value="cylinder"/></component>
  </template>

  <template name="Cone" extends="Box">
    <component name="Shape"><attr name="Mesh" value="cone"/></component>
  </template>

  <template name="Ball" extends="Box">
    <component name="Shape"><attr name="Mesh" value="sphere"/></component>
  </template>

  <template name="Stone" extends="Box">
    <component name="Shape"><attr name="Color" value="#8f8a85"/></component>
  </template>

  <template name="Merlon" extends="Stone">
    <component name="Shape">
      <attr name="Size" value="1.1 0.6 1.3"/>
      <attr name="Color" value="#a39d94"/>
    </component>
  </template>

  <template name="Timber" extends="Box">
    <component name="Shape"><attr name="Color" value="#5b3d26"/></component>
  </template>

  <template name="Flame" extends="Cone">
    <component name="Shape">
      <attr name="Size" value="0.6 0.9 0.6"/>
      <attr name="Color" value="#ff9a2e"/>
      <attr name="Glows" value="true"/>
    </component>
    <component name="Spin"><attr name="Speed" type="float" value="200" min="-720" max="720"/></component>
    <actor id="heart" template="Cone" position="0.18 0 0">
      <component name="Shape">
        <attr name="Size" value="0.35 0.65 0.35"/>
        <attr name="Color" value="#ffe27a"/>
        <attr name="Glows" value="true"/>
      </component>
    </actor>
  </template>

  <!-- Turns as what it is attached to opens, strikes or walks. Turn is yaw, pitch and roll, in degrees. -->
  <template name="Joint">
    <component name="Swing">
      <attr name="With" type="enum" options="hinge, lever, weapon, legs"/>
      <attr name="Turn" type="vec3" value="0 0 0" min="-180" max="180"/>
    </component>
  </template>

  <template name="Leg" extends="Joint">
    <component name="Swing">
      <attr name="With" value="legs"/>
      <attr name="Turn" value="0 35 0"/>
    </component>
    <actor id="boot" template="Box" position="0 -0.6 0">
      <component name="Shape">
        <attr name="Size" value="0.26 0.62 0.3"/>
        <attr name="Color" value="#3a2c22"/>
      </component>
    </actor>
  </template>

  <template name="Obstacle">
    <component name="Solid">
      <attr name="Size" type="vec2" value="0 0" min="0"/>
      <attr name="Radius" type="float" value="0" min="0" max="10"/>
    </component>
  </template>

  <template name="Mortal">
    <component name="Health"><attr name="Points" type="int" value="100" min="1" max="1000"/></component>
  </template>

  <template name="Fighter" extends="Mortal">
    <component name="Legs"><attr name="Speed" type="float" value="3" min="0" max="12"/></component>
    <component name="Weapon">
      <attr name="Damage" type="int" value="6" min="0" max="100"/>
      <attr name="Reach" type="float" value="1.5" min="0.5" max="5"/>
      <attr name="Seconds" type="float" value="1" min="0.1" max="4"/>
    </component>
    <actor id="left" template="Leg" position="-0.2 0.6 0"/>
    <actor id="right" template="Leg" position="0.2 0.6 0">
      <component name="Swing"><attr name="Turn" value="0 -35 0"/></component>
    </actor>
    <actor id="arm" template="Joint" position="0.52 1.05 0">
      <component name="Swing">
        <attr name="With" value="weapon"/>
        <attr name="Turn" value="35 -95 0"/>
      </component>
    </actor>
  </template>
</templates>
