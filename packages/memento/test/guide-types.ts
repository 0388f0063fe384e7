// Compiled by guide-types.test.js. Each marked line must be an error, and no other.
import { createPicker, defineGuide, type Generated } from '@farfield/memento/guide'

type Same<A, B> = [A, B] extends [B, A] ? true : false

const Person = defineGuide({
  fields: {
    role: {
      choose: { adult: 1, child: 1 },
      when: [{ if: { $index: 0, 'parent.party': 'family' }, choose: { adult: 1 } }],
    },
    age: { integer: [18, 80], when: [{ if: { role: 'child' }, integer: [2, 17] }] },
  },
})
const Car = defineGuide({
  fields: {
    type: { choose: { saloon: 6, van: 2, taxi: 0 } },
    party: { choose: { alone: 3, family: 1 } },
    wheels: { value: 4, when: [{ if: { type: ['van'] }, value: 6 }] },
    engine: { guide: { fields: { litres: { between: [1, 3] } } } },
    people: { guide: Person, count: 1, when: [{ if: { party: 'family' }, count: [3, 5] }] },
  },
  regions: { town: { x: 0, z: 0, radius: 9, fields: { type: { choose: { taxi: 5 } } } } },
})
const Racer = defineGuide({ extends: Car, fields: { type: { choose: { coupe: 1 } }, number: { integer: [1, 9] } } })
const car = Car.generate(1, { x: 0, z: 0 })

true satisfies Same<typeof car.type, 'saloon' | 'van' | 'taxi'>
true satisfies Same<typeof car.wheels, 4 | 6>
true satisfies Same<typeof car.engine, { litres: number }>
true satisfies Same<typeof car.people, { role: 'adult' | 'child'; age: number }[]>
true satisfies Same<Generated<typeof Racer>['type'], 'saloon' | 'van' | 'taxi' | 'coupe'>
Racer.generate(1).number satisfies number
createPicker(Car, { field: 'party', capacity: 1 }).options satisfies readonly ('alone' | 'family')[]

const a = { choose: { x: 1, y: 1 } } as const

// @ts-expect-error: no such field
car.tpye
// @ts-expect-error: no such field
createPicker(Car, { field: 'prty', capacity: 1 })
// @ts-expect-error: no such key
defineGuide({ fields: { a }, suprise: 0.1 })
// @ts-expect-error: no such key
defineGuide({ fields: { a: { choose: { x: 1 }, wehn: [] } } })
// @ts-expect-error: no such dependency
defineGuide({ fields: { a, b: { value: 1, when: [{ if: { aa: 'x' }, value: 2 }] } } })
// @ts-expect-error: the dependency has no such option
defineGuide({ fields: { a, b: { value: 1, when: [{ if: { a: 'z' }, value: 2 }] } } })
// @ts-expect-error: a case weighs an option that isn't declared
defineGuide({ fields: { a, b: { choose: { p: 1 }, when: [{ if: { a: 'x' }, choose: { q: 1 } }] } } })
// @ts-expect-error: the parent has no party
defineGuide({ fields: { a, people: { guide: Person, count: 2 } } })
// @ts-expect-error: the parent has no such field
defineGuide({ fields: { a, b: { guide: { fields: { c: { value: 1, when: [{ if: { 'parent.z': 'x' } }] } } } } } })
// @ts-expect-error: no such count
defineGuide({ fields: { n: { integer: [1, 2] }, b: { guide: { fields: {} }, count: 'm' } } })
// @ts-expect-error: a region has no such field
defineGuide({ fields: { a }, regions: { r: { x: 0, fields: { b: { choose: { x: 1 } } } } } })
// @ts-expect-error: a region weighs an option that isn't declared
defineGuide({ extends: Car, regions: { r: { x: 0, fields: { type: { choose: { vna: 1 } } } } } })
