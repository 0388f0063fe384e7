// What the market looks like. Nothing here is stored: a seed and a birthplace give the same answer every time.
import { defineGuide } from '@farfield/memento/guide'

/** West and east of the main square, fading into each other over 40 m. Grocers have the rest of town. */
const SPICE_QUARTER = { x: [-200, 0], z: [-200, 200], blend: 40 } as const
const CLOTH_QUARTER = { x: [0, 200], z: [-200, 200], blend: 40 } as const

const DYES = { linen: 4, olive: 2, saffron: 0, madder: 0, indigo: 0, teal: 0 }
const SPICE_DYES = { choose: { linen: 1, olive: 0, saffron: 5, madder: 4 } }
const CLOTH_DYES = { choose: { linen: 1, olive: 0, indigo: 5, teal: 4 } }

export const Townsfolk = defineGuide({
  fields: {
    trade: { choose: { shopper: 10, porter: 3, child: 2, guard: 1, spicer: 0, weaver: 0 } },
    dye: { choose: DYES },
    dress: {
      choose: { robe: 3, tunic: 2 },
      when: [
        { if: { trade: ['porter', 'child', 'guard'] }, choose: { tunic: 1 } },
        { if: { trade: ['spicer', 'weaver'] }, choose: { robe: 1 } },
      ],
    },
    headwear: {
      choose: { hair: 3, fez: 2, scarf: 0, turban: 0, basket: 0, helmet: 0 },
      when: [
        { if: { trade: 'guard' }, choose: { helmet: 1 } },
        { if: { trade: 'porter' }, choose: { basket: 1 } },
        { if: { trade: ['spicer', 'weaver'] }, choose: { turban: 1 } },
        { if: { dress: 'robe' }, choose: { scarf: 3, fez: 1, hair: 1 } },
      ],
      surprise: 0.03,
    },
    height: { integer: [155, 190], when: [{ if: { trade: 'child' }, integer: [105, 135] }] },
  },
  regions: {
    spice: { ...SPICE_QUARTER, fields: { trade: { choose: { spicer: 5 } }, dye: SPICE_DYES } },
    cloth: { ...CLOTH_QUARTER, fields: { trade: { choose: { weaver: 5 } }, dye: CLOTH_DYES } },
  },
})

export const Stall = defineGuide({
  fields: { wares: { choose: { fruit: 1, spices: 0, cloth: 0 } }, dye: { choose: DYES } },
  regions: {
    spice: { ...SPICE_QUARTER, fields: { wares: { choose: { spices: 5 } }, dye: SPICE_DYES } },
    cloth: { ...CLOTH_QUARTER, fields: { wares: { choose: { cloth: 5 } }, dye: CLOTH_DYES } },
  },
})
