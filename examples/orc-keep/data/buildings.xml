<!-- Walls and gates are 8 m long, and face along Z. -->
<templates>
  <template name="GateLeaf" extends="Box">
    <component name="Shape">
      <attr name="Size" value="1.96 2.7 0.22"/>
      <attr name="Color" value="#96632f"/>
    </component>
    <actor id="low" template="Box" position="0 0.45 0">
      <component name="Shape">
        <attr name="Size" value="1.96 0.16 0.3"/>
        <attr name="Color" value="#34343c"/>
      </component>
    </actor>
    <actor id="high" template="Box" position="0 2.1 0">
      <component name="Shape">
        <attr name="Size" value="1.96 0.16 0.3"/>
        <attr name="Color" value="#34343c"/>
      </component>
    </actor>
  </template>

  <!-- Opens for the hero, unless it is barred. -->
  <template name="Gate" mixins="Obstacle" tags="gate wooden">
    <component name="Hinge">
      <attr name="Speed" type="float" value="1.5" min="0" max="4"/>
      <attr name="Barred" type="bool" value="0"/>
      <attr name="Reach" type="float" value="4" min="0" max="10"/>
    </component>
    <component name="Solid"><attr name="Size" value="4 0.5"/></component>
    <actor id="left" template="Joint" position="-2 0 0">
      <component name="Swing"><attr name="Turn" value="100 0 0"/></component>
      <actor id="leaf" template="GateLeaf" position="1 0 0"/>
    </actor>
    <actor id="right" template="Joint" position="2 0 0">
      <component name="Swing"><attr name="Turn" value="-100 0 0"/></component>
      <actor id="leaf" template="GateLeaf" position="-1 0 0"/>
    </actor>
    <actor id="bar" template="Box" position="0 1.25 0">
      <component name="Shape">
        <attr name="Size" value="4.3 0.34 0.7"/>
        <attr name="Color" value="#d8b04a"/>
        <attr name="If" value="Hinge.Barred"/>
      </component>
    </actor>
    <actor id="leftPost" template="Timber" position="-2.2 0 0">
      <component name="Shape"><attr name="Size" value="0.45 3.3 0.5"/></component>
    </actor>
    <actor id="rightPost" template="Timber" position="2.2 0 0">
      <component name="Shape"><attr name="Size" value="0.45 3.3 0.5"/></component>
    </actor>
  </template>

  <!-- A barred one can be broken open. -->
  <template name="CastleGate" extends="Gate" mixins="Mortal">
    <component name="Health"><attr name="Points" value="400"/></component>
    <actor id="leftPost" template="Stone" position="-3 0 0">
      <component name="Shape"><attr name="Size" value="2 4 1.9"/></component>
      <component name="Solid"><attr name="Size" value="2 1.9"/></component>
      <actor id="banner" template="Box" position="0 1.5 0">
        <component name="Shape">
          <attr name="Size" value="0.9 2.1 2"/>
          <attr name="Color" value="#a3231c"/>
        </component>
      </actor>
      <actor id="fire" template="Flame" position="0 4 0"/>
    </actor>
    <actor id="rightPost" template="Stone" position="3 0 0">
      <component name="Shape"><attr name="Size" value="2 4 1.9"/></component>
      <component name="Solid"><attr name="Size" value="2 1.9"/></component>
      <actor id="banner" template="Box" position="0 1.5 0">
        <component name="Shape">
          <attr name="Size" value="0.9 2.1 2"/>
          <attr name="Color" value="#a3231c"/>
        </component>
      </actor>
      <actor id="fire" template="Flame" position="0 4 0"/>
    </actor>
  </template>

  <template name="Wall" extends="Stone" mixins="Obstacle" tags="stone">
    <component name="Shape"><attr name="Size" value="8 2.6 1.2"/></component>
    <component name="Solid"><attr name="Size" value="8 1.2"/></component>
    <actor id="merlon1" template="Merlon" position="-3 2.6 0"/>
    <actor id="merlon2" template="Merlon" position="-1 2.6 0"/>
    <actor id="merlon3" template="Merlon" position="1 2.6 0"/>
    <actor id="merlon4" template="Merlon" position="3 2.6 0"/>
  </template>

  <template name="Tower" extends="Stone" mixins="Obstacle" tags="stone">
    <component name="Shape">
      <attr name="Mesh" value="cylinder"/>
      <attr name="Size" value="4.2 4.6 4.2"/>
    </component>
    <component name="Solid"><attr name="Radius" value="2.1"/></component>
    <actor id="ledge" template="Cylinder" position="0 4.4 0">
      <component name="Shape">
        <attr name="Size" value="5 0.7 5"/>
        <attr name="Color" value="#a39d94"/>
      </component>
    </actor>
    <actor id="roof" template="Cone" position="0 5.1 0">
      <component name="Shape">
        <attr name="Size" value="4.6 3 4.6"/>
        <attr name="Color" value="#8c2a20"/>
      </component>
    </actor>
  </template>

  <template name="Hut" extends="Cylinder" mixins="Obstacle" tags="wooden">
    <component name="Shape">
      <attr name="Size" value="4 1.7 4"/>
      <attr name="Color" value="#7b5a3a"/>
    </component>
    <component name="Solid"><attr name="Radius" value="2"/></component>
    <actor id="roof" template="Cone" position="0 1.6 0">
      <component name="Shape">
        <attr name="Size" value="5 2.2 5"/>
        <attr name="Color" value="#b99a55"/>
      </component>
    </actor>
    <actor id="door" template="Box" position="0 0 -1.85">
      <component name="Shape">
        <attr name="Size" value="1.1 1.5 0.4"/>
        <attr name="Color" value="#261a12"/>
      </component>
    </actor>
  </template>

  <template name="Brazier" extends="Cylinder" mixins="Obstacle" tags="fire">
    <component name="Shape">
      <attr name="Size" value="0.35 1 0.35"/>
      <attr name="Color" value="#34343c"/>
    </component>
    <component name="Solid"><attr name="Radius" value="0.3"/></component>
    <actor id="bowl" template="Cylinder" position="0 0.9 0">
      <component name="Shape">
        <attr name="Size" value="0.95 0.25 0.95"/>
        <attr name="Color" value="#34343c"/>
      </component>
    </actor>
    <actor id="fire" template="Flame" position="0 1.15 0"/>
  </template>

  <!-- Takes the bar off its gate when the hero comes near. -->
  <template name="Lever" extends="Stone">
    <component name="Shape">
      <attr name="Size" value="1 0.4 1.2"/>
      <attr name="Color" value="#4c4c58"/>
    </component>
    <component name="Lever"><attr name="Gate" type="ref"/></component>
    <actor id="pivot" template="Joint" position="0 0.3 0">
      <component name="Swing">
        <attr name="With" value="lever"/>
        <attr name="Turn" value="0 0 70"/>
      </component>
      <actor id="shaft" template="Timber" rotation="0 0 -35">
        <component name="Shape"><attr name="Size" value="0.14 1.2 0.14"/></component>
        <actor id="knob" template="Ball" position="0 1.1 0">
          <component name="Shape">
            <attr name="Size" value="0.4 0.4 0.4"/>
            <attr name="Color" value="#52e0ff"/>
            <attr name="Glows" value="true"/>
          </component>
        </actor>
      </actor>
    </actor>
  </template>

  <template name="Tree" extends="Cylinder" mixins="Obstacle" tags="nature">
    <component name="Shape">
      <attr name="Size" value="0.6 1.4 0.6"/>
      <attr name="Color" value="#4d3524"/>
    </component>
    <component name="Solid"><attr name="Radius" value="0.5"/></component>
    <actor id="low" template="Cone" position="0 1.1 0">
      <component name="Shape">
        <attr name="Size" value="3.6 3 3.6"/>
        <attr name="Color" value="#3b6e3c" guide="tree.green"/>
      </component>
    </actor>
    <actor id="high" template="Cone" position="0 2.8 0">
      <component name="Shape">
        <attr name="Size" value="2.5 2.6 2.5"/>
        <attr name="Color" value="#3b6e3c" guide="tree.green"/>
      </component>
    </actor>
  </template>

  <template name="Rock" extends="Ball" mixins="Obstacle" tags="nature" position="0 -0.5 0">
    <component name="Shape">
      <attr name="Size" value="2 1.5 1.6"/>
      <attr name="Color" value="#7d7f80"/>
    </component>
    <component name="Solid"><attr name="Radius" value="0.7"/></component>
  </template>

  <template name="Ground" extends="Box" tags="ground" position="0 -1 0">
    <component name="Shape">
      <attr name="Size" value="400 1 400"/>
      <attr name="Color" value="#5c7440"/>
    </component>
  </template>

  <template name="Earth" extends="Box" tags="ground">
    <component name="Shape">
      <attr name="Size" value="4 0.03 4"/>
      <attr name="Color" value="#8b7553"/>
    </component>
  </template>
</templates>
