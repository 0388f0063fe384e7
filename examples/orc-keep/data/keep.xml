<layout>
  <!-- The land -->
  <actor id="ground" template="Ground"/>
  <actor id="road" template="Earth" position="0 0 26">
    <component name="Shape"><attr name="Size" value="4 0.03 28"/></component>
  </actor>
  <actor id="yard" template="Earth" position="0 0 -4">
    <component name="Shape"><attr name="Size" value="40 0.03 32"/></component>
  </actor>
  <actor id="rock1" template="Rock" position="-4.5 -0.5 22" rotation="30"/>
  <actor id="rock2" template="Rock" position="5 -0.5 26" rotation="100"/>
  <actor id="rock3" template="Rock" position="15 -0.5 15" rotation="60"/>
  <actor id="tree1" template="Tree" position="-9 0 19"/>
  <actor id="tree2" template="Tree" position="-13 0 23" scale="1.2"/>
  <actor id="tree3" template="Tree" position="-7 0 27" scale="0.9"/>
  <actor id="tree4" template="Tree" position="-18 0 18" scale="1.1"/>
  <actor id="tree5" template="Tree" position="8 0 21" scale="1.1"/>
  <actor id="tree6" template="Tree" position="12 0 17" scale="0.8"/>
  <actor id="tree7" template="Tree" position="11 0 28" scale="1.2"/>
  <actor id="tree8" template="Tree" position="17 0 23"/>
  <actor id="tree9" template="Tree" position="25 0 12" scale="1.2"/>
  <actor id="tree10" template="Tree" position="26 0 2"/>
  <actor id="tree11" template="Tree" position="25 0 -12" scale="1.3"/>
  <actor id="tree12" template="Tree" position="-25 0 8" scale="1.1"/>
  <actor id="tree13" template="Tree" position="-26 0 -3" scale="1.3"/>
  <actor id="tree14" template="Tree" position="-25 0 -15"/>
  <actor id="tree15" template="Tree" position="-10 0 -25" scale="1.2"/>
  <actor id="tree16" template="Tree" position="3 0 -26"/>
  <actor id="tree17" template="Tree" position="14 0 -25" scale="1.2"/>

  <!-- The walls -->
  <actor id="inner" template="CastleGate" position="0 0 -4">
    <component name="Hinge"><attr name="Barred" value="true"/></component>
  </actor>
  <actor id="outer" template="CastleGate" position="0 0 12"/>
  <actor id="tower1" template="Tower" position="-20 0 12"/>
  <actor id="tower2" template="Tower" position="20 0 12"/>
  <actor id="tower3" template="Tower" position="-20 0 -20"/>
  <actor id="tower4" template="Tower" position="20 0 -20"/>
  <actor id="wall1" template="Wall" position="-16 0 12"/>
  <actor id="wall2" template="Wall" position="-8 0 12"/>
  <actor id="wall3" template="Wall" position="8 0 12"/>
  <actor id="wall4" template="Wall" position="16 0 12"/>
  <actor id="wall5" template="Wall" position="-16 0 -4"/>
  <actor id="wall6" template="Wall" position="-8 0 -4"/>
  <actor id="wall7" template="Wall" position="8 0 -4"/>
  <actor id="wall8" template="Wall" position="16 0 -4"/>
  <actor id="wall9" template="Wall" position="-16 0 -20"/>
  <actor id="wall10" template="Wall" position="-8 0 -20"/>
  <actor id="wall11" template="Wall" position="0 0 -20"/>
  <actor id="wall12" template="Wall" position="8 0 -20"/>
  <actor id="wall13" template="Wall" position="16 0 -20"/>
  <actor id="wall14" template="Wall" position="-20 0 8" rotation="90"/>
  <actor id="wall15" template="Wall" position="-20 0 0" rotation="90"/>
  <actor id="wall16" template="Wall" position="-20 0 -8" rotation="90"/>
  <actor id="wall17" template="Wall" position="-20 0 -16" rotation="90"/>
  <actor id="wall18" template="Wall" position="20 0 8" rotation="90"/>
  <actor id="wall19" template="Wall" position="20 0 0" rotation="90"/>
  <actor id="wall20" template="Wall" position="20 0 -8" rotation="90"/>
  <actor id="wall21" template="Wall" position="20 0 -16" rotation="90"/>

  <!-- The yard -->
  <actor id="brazier1" template="Brazier" position="-3 0 15"/>
  <actor id="brazier2" template="Brazier" position="3 0 15"/>
  <actor id="camp" template="Camp" position="-10 0 5"/>
  <actor id="chest1" template="Chest" position="-17 0 5" rotation="90"/>
  <actor id="hut1" template="Hut" position="-15 0 -0.5" rotation="-140"/>
  <actor id="hut2" template="Hut" position="10 0 0" rotation="170"/>
  <actor id="lever" template="Lever" position="16.5 0 0">
    <component name="Lever"><attr name="Gate" value="inner"/></component>
  </actor>
  <actor id="orc1" template="Orc" position="5 0 7">
    <component name="Hunter"><attr name="Waypoint" value="round1"/></component>
  </actor>
  <actor id="orc2" template="Orc" position="15 0 4" rotation="120"/>
  <actor id="potion1" template="Potion" position="16 0 8"/>
  <actor id="round1" template="Waypoint" position="13 0 7">
    <component name="Waypoint"><attr name="Next" value="round2"/></component>
  </actor>
  <actor id="round2" template="Waypoint" position="4 0 7">
    <component name="Waypoint"><attr name="Next" value="round3"/></component>
  </actor>
  <actor id="round3" template="Waypoint" position="4 0 2">
    <component name="Waypoint"><attr name="Next" value="round1"/></component>
  </actor>

  <!-- The ward, behind the barred gate -->
  <actor id="brazier3" template="Brazier" position="-5 0 -16"/>
  <actor id="brazier4" template="Brazier" position="5 0 -16"/>
  <actor id="chest2" template="Chest" position="0 0 -17" scale="1.5">
    <component name="Loot"><attr name="Gold" value="200"/></component>
  </actor>
  <actor id="chest3" template="Chest" position="15 0 -16" rotation="-30"/>
  <actor id="chief" template="Chief" position="0 0 -13.5" rotation="180"/>
  <actor id="hut3" template="Hut" position="-13 0 -14" rotation="-120" scale="1.3"/>
  <actor id="orc3" template="Orc" position="12 0 -12" rotation="140"/>
  <actor id="potion2" template="Potion" position="-6 0 -7"/>

  <!-- The hero, and the way that the scripted player takes -->
  <actor id="hero" template="Hero" position="0 0 24"/>
  <actor id="way1" template="Waypoint" position="0 0 8">
    <component name="Waypoint"><attr name="Next" value="way2"/></component>
  </actor>
  <actor id="way2" template="Waypoint" position="-17 0 5">
    <component name="Waypoint"><attr name="Next" value="way3"/></component>
  </actor>
  <actor id="way3" template="Waypoint" position="0 0 5">
    <component name="Waypoint"><attr name="Next" value="way4"/></component>
  </actor>
  <actor id="way4" template="Waypoint" position="16 0 8">
    <component name="Waypoint"><attr name="Next" value="way5"/></component>
  </actor>
  <actor id="way5" template="Waypoint" position="16.5 0 0">
    <component name="Waypoint"><attr name="Next" value="way6"/></component>
  </actor>
  <actor id="way6" template="Waypoint" position="15 0 4">
    <component name="Waypoint"><attr name="Next" value="way7"/></component>
  </actor>
  <actor id="way7" template="Waypoint" position="0 0 3">
    <component name="Waypoint"><attr name="Next" value="way8"/></component>
  </actor>
  <actor id="way8" template="Waypoint" position="0 0 -7">
    <component name="Waypoint"><attr name="Next" value="way9"/></component>
  </actor>
  <actor id="way9" template="Waypoint" position="0 0 -17">
    <component name="Waypoint"><attr name="Next" value="way10"/></component>
  </actor>
  <actor id="way10" template="Waypoint" position="-6 0 -7">
    <component name="Waypoint"><attr name="Next" value="way11"/></component>
  </actor>
  <actor id="way11" template="Waypoint" position="15 0 -16"/>
</layout>
