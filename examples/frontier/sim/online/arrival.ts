// How a region begins, and how a newcomer arrives in it.
import type { Point } from '@farfield/base'
import type { Reference } from '@farfield/collective'
import { drawFrom, seedOf } from '@farfield/memento'
import { STARTING_COINS } from '../deeds'
import { Band } from '../kinds'
import { nameOfPerson } from '../land/names'
import { GREEN_RADIUS } from '../land/plan'
import { stir } from '../opening'
import { Avatar } from './avatar'
import type { OnlineGame } from './world'

const FOLLOWERS = 6

export function beginRegion(game: OnlineGame, owns: (village: Reference) => boolean): void {
  stir(game, game.living, (village) => village !== game.home && owns(game.referenceOf(village)))
}

/** His followers come with him from abroad, so that no number of players can empty the village. */
export function arrive({ land, home, population, living }: OnlineGame, id: string): Reference {
  const draw = drawFrom(seedOf('newcomer', id))
  const [site, { x, z }] = [land.siteOf(home), draw('spot').inDisc(GREEN_RADIUS)]
  const position: Point = { x: site.x + x, y: 0, z: site.z + z }
  const band = living.found(Band, site, (held) => {
    held.bear(FOLLOWERS)
    Object.assign(held.kept.Errand, { home, goal: home, isPlayers: 1 })
    held.kept.Banner.realm = land.realmAt(site.x, site.z)
  })
  const name = nameOfPerson({ name: draw('name').integer(0, 0xffffffff), isWoman: draw('sex').integer(0, 1) })
  return population.create(Avatar, { position }, { Traveller: { name, band }, Purse: { coins: STARTING_COINS } })
}
