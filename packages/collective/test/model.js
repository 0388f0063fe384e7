// The town at full detail: one record for each leaf, in a Map by address. It shares only the game's definitions.
// When a leaf is refilled, forgotten or strays depends on the camera, so it is told of those, and checks their rules.
import assert from 'node:assert/strict'
import { drawFrom, seedOf } from '@farfield/memento'
import { gap } from './orders.js'
import { Car, DISTRICTS, EFFECTS, Goods, Person, ROOTS } from './town.js'

const DEFAULTS = new Map([
  [Person, { health: 3, cash: 0, friend: -1, skills: [] }],
  [Car, { health: 3, plate: 0 }],
  [Goods, { count: 1, sort: 0, wear: 0 }],
])

const keptFor = (kind, given) => structuredClone({ ...DEFAULTS.get(kind), ...given })
const byAddress = (a, b) =>
  a.root === b.root ? a.index - b.index || a.seat - b.seat || a.epoch - b.epoch : a.root < b.root ? -1 : 1

/** Every group of the town turns about Y. */
function turn({ x, y, z }, { qy, qw }) {
  const [cos, sin] = [qw * qw - qy * qy, 2 * qy * qw]
  return { x: x * cos + z * sin, y, z: z * cos - x * sin }
}

export class Model {
  now = 0
  leaves = new Map()
  groups = []
  removed = new Set()
  waiting = []
  deaths = []
  accounts = Object.fromEntries(
    ['cash', 'count'].map((name) => [
      name,
      { effects: 0, writes: 0, born: 0, died: 0, retired: 0, forgotten: 0, stored: 0 },
    ]),
  )

  constructor(seed) {
    this.seed = seed
    for (const district of DISTRICTS) {
      for (const top of ROOTS) {
        const root = `${top.name}(${district})`
        const drawAt = (path, epoch) => drawFrom(seedOf(seed, 1, district, top.name, epoch, ...path))
        const add = (kind, path, first) => {
          for (let slot = 0; slot < kind.count && kind.member !== kind.leaf; slot++)
            add(kind.member, [...path, slot], first + slot * kind.member.leaves)
          if (kind.member !== kind.leaf) return
          const group = {
            kind,
            root,
            district,
            path,
            first,
            drawAt,
            traits: kind.traits(null, { first, at: [district] }),
          }
          this.groups.push(group)
          for (let slot = 0; slot < kind.count; slot++) this.generate(group, slot, 0)
        }
        add(top, [], 0)
      }
    }
  }

  /** `place` is 'home', 'hold' (a part that never left), 'free', 'group' or 'carrier'. */
  add(key, fields) {
    const leaf = {
      key,
      fate: null,
      carrier: null,
      group: null,
      pins: 0,
      isTouched: false,
      seat: -1,
      epoch: 0,
      ...fields,
    }
    if (this.leaves.get(key)?.fate) leaf.position = undefined
    leaf.generated = structuredClone(leaf.kept)
    this.leaves.set(key, Object.assign(this.leaves.get(key) ?? {}, leaf))
    return this.leaves.get(key)
  }

  keyOf(group, slot, epoch) {
    return `${[group.root, ...group.path, slot].join('/')}${epoch ? `@${epoch}` : ''}`
  }

  generate(home, slot, epoch) {
    const { kind, root, path, first, drawAt } = home
    const { offset, kept } = kind.generate(drawAt([...path, slot], epoch))
    const birth = { root, index: first + slot, epoch, home, slot }
    const leaf = this.add(this.keyOf(home, slot, epoch), {
      ...birth,
      kind: kind.leaf,
      kept: keptFor(kind.leaf, kept),
      place: 'home',
      group: home,
      offset,
    })
    this.seat(leaf, (seat) => drawAt([...path, slot, seat], epoch))
    return leaf
  }

  seat(car, drawAt) {
    const { root, index, epoch } = car
    for (let seat = 0; seat < (car.kind.parts?.count ?? 0); seat++) {
      const key = car.key.replace(/(@|$)/, `/${seat}$1`)
      const kept = car.kind.parts.generate(drawAt(seat), seat)
      const old = this.leaves.get(key)
      if (!kept || (old && !old.fate && old.place !== 'hold')) continue
      this.add(key, {
        root,
        index,
        epoch,
        seat,
        kind: Person,
        kept: keptFor(Person, kept),
        place: 'hold',
        carrier: car,
        bornIn: car,
      })
    }
  }

  get living() {
    return [...this.leaves.values()].filter(({ fate }) => !fate)
  }

  /** Those that a search or a view could find. */
  get abroad() {
    return this.living.filter(({ carrier, place, root }) => !carrier && !(place === 'home' && this.removed.has(root)))
  }

  cargoOf(carrier) {
    const inside = this.living.filter((leaf) => leaf.carrier === carrier)
    const passengers = inside.filter(({ place }) => place !== 'hold').sort((a, b) => (a.key < b.key ? -1 : 1))
    return [...inside.filter(({ place }) => place === 'hold').sort(byAddress), ...passengers]
  }

  outermost(leaf) {
    return leaf.carrier ? this.outermost(leaf.carrier) : leaf
  }

  /** The leaf and all the passengers within it. */
  loadOf(leaf) {
    return [
      leaf,
      ...this.cargoOf(leaf)
        .filter(({ place }) => place !== 'hold')
        .flatMap((each) => this.loadOf(each)),
    ]
  }

  poseOf({ kind, traits }) {
    const pose = { y: 0 }
    kind.advance(traits, this.now, pose)
    return pose
  }

  slotOf({ group, offset }) {
    const pose = this.poseOf(group)
    const { x, y, z } = turn(offset, pose)
    return { x: pose.x + x, y: pose.y + y, z: pose.z + z }
  }

  dueAt({ home: { kind, first }, slot }, time) {
    const phase = ((first / kind.count) * (39 / 64)) % 1
    return Math.floor(time / kind.refill.every + (slot + phase) / kind.count)
  }

  enter(cause, { kind, kept, place }, sign) {
    for (const name of place === 'hold' ? [] : kind.conserve) this.accounts[name][cause] += sign * kept[name]
  }

  touch(leaf) {
    leaf.isTouched = true
    if (leaf.place === 'hold') leaf.carrier.isTouched = true
  }

  change(leaf, kept) {
    this.enter('effects', leaf, -1)
    leaf.kept = kept
    this.enter('effects', leaf, 1)
    if (JSON.stringify(kept) !== JSON.stringify(leaf.generated)) this.touch(leaf)
  }

  move(leaf, place, more) {
    const wasPart = leaf.place === 'hold'
    const { position } = this.outermost(leaf)
    this.touch(leaf)
    Object.assign(leaf, { place, position, carrier: null, group: null }, more)
    if (wasPart) this.enter('born', leaf, 1)
  }

  own(leaf) {
    if (leaf.place === 'hold') this.move(leaf, 'carrier', { carrier: leaf.carrier })
  }

  end(leaf, cause, { withCargo = true } = {}) {
    this.enter(cause, leaf, -1)
    Object.assign(leaf, { fate: cause === 'died' ? 'dead' : 'retired', pins: 0 })
    if (leaf.bornIn && !leaf.bornIn.fate) leaf.bornIn.isTouched = true
    if (cause === 'died') this.deaths.push(leaf.key)
    const [first] = this.cargoOf(leaf)
    if (cause === 'died' && leaf.kind === Car && first) this.move(first, 'free')
    for (const inside of this.cargoOf(leaf)) {
      if (inside.place === 'hold') inside.fate = 'retired'
      else if (withCargo) this.end(inside, cause)
    }
  }

  create(kind, kept, position) {
    const root = `${kind.name}()`
    const index = [...this.leaves.values()].filter((leaf) => leaf.root === root && leaf.seat < 0).length
    const leaf = this.add(`${root}/${index}`, {
      root,
      index,
      kind,
      kept: keptFor(kind, kept),
      place: 'free',
      position,
      isTouched: true,
    })
    this.enter('born', leaf, 1)
    this.seat(leaf, (seat) => drawFrom(seedOf(this.seed, 0, kind.name, 0, index, seat)))
    return leaf.key
  }

  restore(leaf) {
    if (!leaf.fate) this.enter('forgotten', leaf, -1)
    this.enter('forgotten', this.generate(leaf.home, leaf.slot, leaf.epoch), 1)
  }

  reset() {
    const isSpared = (leaf) => this.loadOf(this.outermost(leaf)).some(({ pins }) => pins > 0)
    const spared = new Set(this.living.filter(isSpared))
    for (const leaf of this.living) {
      if (!leaf.fate && !spared.has(leaf) && leaf.place !== 'home' && leaf.place !== 'hold') this.end(leaf, 'forgotten')
    }
    for (const leaf of [...this.leaves.values()])
      if (leaf.home && !leaf.isRefilled && !spared.has(leaf)) this.restore(leaf)
  }

  /** The population has dropped this leaf's memento of its own accord. */
  forget(key) {
    const leaf = this.leaves.get(key)
    if (leaf.place === 'hold') return
    assert.ok(leaf.kind.forget, `${key} is not forgettable`)
    assert.ok(leaf.isTouched || leaf.fate, `${key} had nothing to forget`)
    for (const each of leaf.fate ? [] : this.loadOf(this.outermost(leaf)))
      assert.ok(each.kind.forget && each.pins === 0, `${key} was forgotten in spite of ${each.key}`)
    if (leaf.fate || leaf.place === 'home') this.restore(leaf)
    else this.end(leaf, 'forgotten', { withCargo: false })
  }

  refill(leaf, epoch) {
    assert.ok(!leaf.isTouched && leaf.pins === 0 && epoch > leaf.epoch, `${leaf.key} may not give way`)
    for (const each of [leaf, ...this.cargoOf(leaf)]) Object.assign(each, { fate: 'retired', isRefilled: true })
    this.generate(leaf.home, leaf.slot, epoch)
  }

  within(centre, radius, kind) {
    return this.abroad.filter(
      (leaf) => leaf.kind === (kind ?? leaf.kind) && gap(leaf.position, centre) <= radius + leaf.kind.radius,
    )
  }

  applyEffects() {
    for (const { leaf, effect, amount } of this.waiting.splice(0).sort((a, b) => byAddress(a.leaf, b.leaf))) {
      const kept = structuredClone(leaf.kept)
      if (leaf.fate) continue
      if (effect.apply(kept, amount) === 'dead') this.end(leaf, 'died')
      else this.change(leaf, kept)
    }
  }

  merge(from, into) {
    const isAlike =
      from !== into && from.kept.sort === into.kept.sort && Math.round(from.kept.wear) === Math.round(into.kept.wear)
    const moved = isAlike ? Math.min(from.kept.count, 20 - into.kept.count) : 0
    if (moved === 0) return 0
    this.change(into, { ...into.kept, count: into.kept.count + moved })
    if (moved === from.kept.count) this.end(from, 'retired')
    else this.change(from, { ...from.kept, count: from.kept.count - moved })
    return moved
  }

  toggle(root) {
    if (this.removed.delete(root)) return
    this.removed.add(root)
    for (const leaf of this.living)
      if (leaf.group?.root === root && (leaf.place === 'group' || leaf.pins > 0)) this.move(leaf, 'free')
  }

  /** Returns what the population should, with an address for a reference. */
  obey(order) {
    const { verb, kind, motion, amount } = order
    const leaf = this.leaves.get(order.leaf)
    const effect = EFFECTS[order.effect]
    const send = (each) => this.waiting.push({ leaf: each, effect, amount })
    const split = () => this.move(leaf, 'free', motion && { position: motion.position })
    switch (verb) {
      case 'send':
        return void send(leaf)
      case 'blast':
        return this.within(order.centre, order.radius, effect.kind).map(send).length
      case 'split':
        return split()
      case 'board': {
        const host = this.leaves.get(order.host)
        this.own(host)
        this.touch(host)
        return this.move(leaf, 'carrier', { carrier: host })
      }
      case 'enlist': {
        const group = this.groups.find(
          (each) => each.kind === kind && each.district === order.district && each.first === order.first,
        )
        const [{ x, y, z }, pose] = [this.outermost(leaf).position, this.poseOf(group)]
        return this.move(leaf, 'group', {
          group,
          offset: turn({ x: x - pose.x, y, z: z - pose.z }, { ...pose, qy: -pose.qy }),
        })
      }
      case 'create':
        return this.create(kind, order.kept, motion.position)
      case 'retire':
        return this.end(leaf, 'retired')
      case 'despawn':
        return this.end(leaf, 'died')
      case 'take':
        if (order.count === leaf.kept.count) return split() ?? leaf.key
        this.change(leaf, { ...leaf.kept, count: leaf.kept.count - order.count })
        return this.create(Goods, { ...leaf.kept, count: order.count }, (motion ?? this.outermost(leaf)).position)
      case 'merge':
        return this.merge(leaf, this.leaves.get(order.into))
      case 'pin':
        this.own(leaf)
        if (leaf.place === 'home' && this.removed.has(leaf.root)) split()
        return void leaf.pins++
      case 'unpin':
        return void leaf.pins--
      case 'touch':
        return this.touch(leaf)
      case 'befriend':
        return this.change(leaf, { ...leaf.kept, friend: order.friend })
      case 'toggle':
        return this.toggle(`${kind.name}(${order.district})`)
      case 'reset':
        return this.reset()
    }
  }
}
