<!-- Those who walk, and what they are after. Everyone faces −Z. -->
<templates>
  <template name="Hero" extends="Fighter">
    <component name="Hero"/>
    <component name="Legs"><attr name="Speed" value="6"/></component>
    <component name="Weapon">
      <attr name="Damage" value="25"/>
      <attr name="Reach" value="2.2"/>
      <attr name="Seconds" value="0.4"/>
    </component>
    <actor id="body" template="Box" position="0 0.55 0">
      <component name="Shape">
        <attr name="Size" value="0.75 0.75 0.48"/>
        <attr name="Color" value="#2f66c8"/>
      </component>
    </actor>
    <actor id="head" template="Ball" position="0 1.27 0">
      <component name="Shape">
        <attr name="Size" value="0.58 0.58 0.58"/>
        <attr name="Color" value="#c9d2dc"/>
      </component>
    </actor>
    <actor id="plume" template="Cone" position="0 1.75 0.05">
      <component name="Shape">
        <attr name="Size" value="0.22 0.45 0.3"/>
        <attr name="Color" value="#ffd75e"/>
      </component>
    </actor>
    <actor id="shield" template="Cylinder" position="-0.42 0.9 -0.1" rotation="-25 0 90">
      <component name="Shape">
        <attr name="Size" value="0.85 0.1 0.85"/>
        <attr name="Color" value="#e8e2d0"/>
      </component>
    </actor>
    <actor id="arm">
      <actor id="sword" template="Box" position="0 0 -0.15" rotation="0 -20 0">
        <component name="Shape">
          <attr name="Size" value="0.08 1.4 0.18"/>
          <attr name="Color" value="#eef4fa"/>
        </component>
      </actor>
    </actor>
  </template>

  <template name="Orc" extends="Fighter" tags="orc">
    <component name="Health"><attr name="Points" guide="orc.health"/></component>
    <component name="Legs"><attr name="Speed" guide="orc.speed"/></component>
    <component name="Hunter">
      <attr name="Sight" type="float" value="8" min="0" max="30"/>
      <attr name="Waypoint" type="ref"/>
    </component>
    <actor id="body" template="Box" position="0 0.55 0">
      <component name="Shape">
        <attr name="Size" value="0.9 0.7 0.6"/>
        <attr name="Color" value="#5e3a24" guide="orc.cloth"/>
      </component>
    </actor>
    <actor id="head" template="Ball" position="0 1.1 -0.1">
      <component name="Shape">
        <attr name="Size" value="0.8 0.7 0.75"/>
        <attr name="Color" value="#6fae3c" guide="orc.skin"/>
      </component>
      <actor id="leftTusk" template="Cone" position="-0.18 0.2 -0.36">
        <component name="Shape">
          <attr name="Size" value="0.13 0.36 0.13"/>
          <attr name="Color" value="#fff4d8"/>
        </component>
      </actor>
      <actor id="rightTusk" template="Cone" position="0.18 0.2 -0.36">
        <component name="Shape">
          <attr name="Size" value="0.13 0.36 0.13"/>
          <attr name="Color" value="#fff4d8"/>
        </component>
      </actor>
    </actor>
    <actor id="arm">
      <actor id="club" template="Timber" position="0 0 -0.15" rotation="0 -20 0">
        <component name="Shape"><attr name="Size" value="0.22 1.1 0.22"/></component>
      </actor>
    </actor>
  </template>

  <template name="Chief" extends="Orc" tags="boss" scale="1.7">
    <component name="Health"><attr name="Points" value="250"/></component>
    <component name="Legs"><attr name="Speed" value="2.6"/></component>
    <component name="Weapon">
      <attr name="Damage" value="14"/>
      <attr name="Reach" value="2.1"/>
      <attr name="Seconds" value="1.5"/>
    </component>
    <actor id="body">
      <component name="Shape"><attr name="Color" value="#a3231c"/></component>
    </actor>
    <actor id="helmet" template="Cone" position="0 1.6 -0.1">
      <component name="Shape">
        <attr name="Size" value="0.7 0.55 0.7"/>
        <attr name="Color" value="#d8b04a"/>
      </component>
    </actor>
  </template>

  <!-- A hunter with a Waypoint walks there, and then to each Next in turn. -->
  <template name="Waypoint" tags="path">
    <component name="Waypoint"><attr name="Next" type="ref"/></component>
  </template>

  <template name="Camp" tags="fire">
    <component name="Camp">
      <attr name="Template" type="string" value="Orc"/>
      <attr name="Count" type="int" value="3" min="0" max="20"/>
    </component>
    <actor id="ashes" template="Cylinder">
      <component name="Shape">
        <attr name="Size" value="1.6 0.2 1.6"/>
        <attr name="Color" value="#34343c"/>
      </component>
    </actor>
    <actor id="fire" template="Flame" position="0 0.2 0" scale="1.4"/>
  </template>

  <template name="Chest" extends="Timber" tags="loot">
    <component name="Shape">
      <attr name="Size" value="1.3 0.7 0.9"/>
      <attr name="Color" value="#7a4a22"/>
    </component>
    <component name="Loot">
      <attr name="Gold" type="int" value="50" min="0" max="500"/>
      <attr name="Heals" type="int" value="0" min="0" max="200"/>
    </component>
    <actor id="gold" template="Ball" position="0 0.45 0">
      <component name="Shape">
        <attr name="Size" value="1.1 0.55 0.75"/>
        <attr name="Color" value="#ffc83c"/>
        <attr name="Glows" value="true"/>
      </component>
    </actor>
    <actor id="band" template="Box">
      <component name="Shape">
        <attr name="Size" value="0.2 0.74 0.96"/>
        <attr name="Color" value="#d8b04a"/>
      </component>
    </actor>
  </template>

  <template name="Potion" extends="Ball" tags="loot">
    <component name="Shape">
      <attr name="Size" value="0.6 0.6 0.6"/>
      <attr name="Color" value="#ff4560"/>
      <attr name="Glows" value="true"/>
    </component>
    <component name="Loot"><attr name="Heals" type="int" value="50" min="0" max="200"/></component>
    <actor id="neck" template="Cylinder" position="0 0.55 0">
      <component name="Shape">
        <attr name="Size" value="0.2 0.25 0.2"/>
        <attr name="Color" value="#e8e2d0"/>
      </component>
    </actor>
  </template>

  <!-- One edit here changes every orc on every level. -->
  <sweep tags="orc !boss">
    <component name="Hunter"><attr name="Sight" multiply="1.1"/></component>
  </sweep>
</templates>
