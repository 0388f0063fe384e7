// Everything that is drawn in three dimensions, from the game as it stands. Nothing here changes the game.
import { isChecked, show } from '../../../shared/page'
import type { Battles } from '../atlas/battles'
import { createFortunes } from '../atlas/fortunes'
import { createParties } from '../atlas/parties'
import type { Survey } from '../atlas/survey'
import type { Rig } from '../camera/rig'
import type { Shown } from '../shown'
import { createCast } from './cast'
import { createCover } from './cover'
import { createFire } from './fire'
import { createGround } from './ground/ground'
import { createPeople } from './people'
import { createPlants } from './plants'
import type { Stage } from './stage'
import type { Terrain } from './terrain'
import { createTokens } from './tokens'
import { createVillages } from './villages'

export function createScene(stage: Stage, rig: Rig, game: Shown, survey: Survey, terrain: Terrain, battles: Battles) {
  const fortunes = createFortunes(game)
  const parties = createParties(game)
  const avatar = { x: game.player.x, z: game.player.z }
  const cast = createCast(stage, rig, avatar)
  const cover = createCover(rig, () => isChecked('occlusion'))
  const people = createPeople(stage, cover, cast, game, parties, avatar)
  const painters: ((rig: Rig, dt: number) => void)[] = [
    createGround(stage, cover, game.land, survey, terrain, fortunes.texture),
    createVillages(stage, cover, game, createFire(stage)),
    cover.draw,
    createPlants(stage, cover, game.land, terrain, fortunes.wantAt),
    createTokens(stage, cast, parties),
  ]

  function draw(dt: number, pixelRatio: number): void {
    stage.begin(dt, pixelRatio)
    cast.painter.begin(rig.view)
    fortunes.read()
    parties.update(rig)
    for (const paint of painters) paint(rig, dt)
    show('figures', people.draw(rig, dt, battles.engaged))
    cast.painter.end()
    show('copies', stage.end())
  }

  return { draw, painters, parties, people, cast, cover }
}
