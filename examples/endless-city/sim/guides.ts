// What the city looks like. Nothing here is stored: a seed gives the same answer every time.
import { defineGuide } from '@farfield/memento/guide'

export const District = defineGuide({
  fields: { style: { choose: { oldTown: 4, downtown: 3, suburb: 3, works: 2 } } },
})
export type Style = ReturnType<typeof District.generate>['style']

const WALLS = { brick: 0, ochre: 0, rose: 0, cream: 1, mint: 0, concrete: 0, glass: 0, teal: 0, rust: 0 }
const AnyHouse = defineGuide({
  fields: {
    wall: { choose: WALLS },
    floors: { integer: [1, 2] },
    roof: { choose: { flat: 1, tiles: 0, slate: 0, stepped: 0 } },
    hasAwning: { choose: { yes: 0, no: 1 } },
  },
})

export const HOUSES = {
  oldTown: defineGuide({
    extends: AnyHouse,
    fields: {
      wall: { choose: { brick: 3, ochre: 3, rose: 2, cream: 2, mint: 1 } },
      floors: { integer: [3, 5] },
      roof: { choose: { tiles: 6, slate: 2 } },
      hasAwning: { choose: { yes: 1 } },
    },
  }),
  downtown: defineGuide({
    extends: AnyHouse,
    fields: {
      wall: { choose: { glass: 4, teal: 2, concrete: 3, brick: 1 } },
      floors: { integer: [5, 14], when: [{ if: { wall: ['glass', 'teal'] }, integer: [12, 32] }] },
      roof: { choose: { stepped: 2 } },
      hasAwning: { choose: { yes: 0.4 } },
    },
  }),
  suburb: defineGuide({
    extends: AnyHouse,
    fields: {
      wall: { choose: { cream: 4, mint: 2, rose: 1, brick: 2 } },
      roof: { choose: { flat: 0, tiles: 2, slate: 3 } },
    },
  }),
  works: defineGuide({
    extends: AnyHouse,
    fields: {
      wall: { choose: { cream: 0, rust: 3, concrete: 2, brick: 3 } },
      floors: { integer: [2, 4] },
      roof: { choose: { slate: 2 } },
    },
  }),
}

const AnyCar = defineGuide({
  fields: {
    model: { choose: { saloon: 5, coupe: 1, van: 1 } },
    paint: {
      choose: { white: 2, silver: 2, black: 1, red: 2, blue: 3, green: 2 },
      when: [{ if: { model: 'van' }, choose: { white: 4, blue: 1, green: 1 } }],
      surprise: 0.05,
    },
  },
})

export const CARS = {
  oldTown: AnyCar,
  downtown: defineGuide({ extends: AnyCar, fields: { model: { choose: { coupe: 4 } } } }),
  suburb: defineGuide({ extends: AnyCar, fields: { model: { choose: { saloon: 12 } } } }),
  works: defineGuide({ extends: AnyCar, fields: { model: { choose: { van: 8 } } } }),
}

export const Citizen = defineGuide({
  fields: {
    role: {
      choose: { shopper: 5, clerk: 3, worker: 1, child: 1 },
      when: [
        { if: { 'parent.party': 'crew' }, choose: { worker: 1 } },
        { if: { 'parent.party': 'family', $index: { min: 2 } }, choose: { child: 1 } },
        { if: { 'parent.party': ['family', 'couple', 'alone'] }, choose: { shopper: 1, clerk: 1 } },
      ],
    },
    coat: {
      choose: { red: 2, blue: 2, green: 2, white: 1, yellow: 1, black: 0, orange: 0 },
      when: [
        { if: { role: 'worker' }, choose: { orange: 1 } },
        { if: { role: 'clerk' }, choose: { black: 3, blue: 1 } },
      ],
    },
    height: { integer: [155, 192], when: [{ if: { role: 'child' }, integer: [105, 140] }] },
    name: { integer: [0, 255] },
  },
})

const Party = defineGuide({
  fields: {
    party: { choose: { alone: 1, couple: 0, family: 0, crew: 0 } },
    people: {
      guide: Citizen,
      count: 1,
      when: [
        { if: { party: 'couple' }, count: 2 },
        { if: { party: 'family' }, count: [3, 4] },
        { if: { party: 'crew' }, count: [1, 3] },
      ],
    },
  },
})

/** Who is in each model of car. */
export const PARTIES = {
  saloon: defineGuide({ extends: Party, fields: { party: { choose: { couple: 1, family: 2 } } } }),
  coupe: defineGuide({ extends: Party, fields: { party: { choose: { couple: 1 } } } }),
  van: defineGuide({ extends: Party, fields: { party: { choose: { alone: 0, crew: 1 } } } }),
  taxi: Party,
}

export const Weather = defineGuide({ fields: { sky: { choose: { clear: 5, overcast: 2, rain: 2, mist: 1 } } } })
