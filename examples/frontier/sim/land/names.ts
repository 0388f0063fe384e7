import { drawFrom, seedOf } from '@farfield/memento'
import type { Land } from './land'

const words = (text: string): string[] => text.split(' ')

const WOMEN = words(
  'Ada Agnes Alys Avice Beatrix Cecily Edith Elin Emma Greta Hawise Ida Isolde Joan Mabel Maud Nest Odile Rhoda Sibyl Tilda Una Wynn Ysolt',
)
const MEN = words(
  'Aldous Ansel Bertram Colm Conrad Edmund Emrys Fulk Giles Godwin Hamo Hugh Ivo Jory Lambert Milo Odo Osric Piers Ralf Simon Tancred Ulric Wat',
)
const HEADS = words(
  'Alder Ash Barley Black Bram Brook Clay Cold Crow Deep Elm Fair Fern Fox Glen Green Hart Hazel High Holly Lark Long Marl Mill Nether Oak Otter Red Rush Salt Stone Swan Thorn Well Whit Willow Wolf Yarrow',
)
const PLACES = words(
  'bourne bridge bury by combe cote dale den field ford ham holt hurst ley mead mere stead stow thorpe ton wick worth',
)
const FAMILIES = words('beck croft er hand lock man ridge son ward wood')
const QUARTERS = [
  '',
  '',
  '',
  ...words('Great Little Old New Upper Lower East West North South').map((word) => `${word} `),
]
const HONOURS = ['', '', '', ' Market', ' Castle', ' Cross']

export function nameOfPerson({ name, isWoman }: { name: number; isWoman: number }): string {
  const draw = drawFrom(name)
  return `${draw('given').pick(isWoman ? WOMEN : MEN)} ${draw('head').pick(HEADS)}${draw('tail').pick(FAMILIES)}`
}

export function nameOfVillage({ seed, isTown }: Land, village: number): string {
  const draw = drawFrom(seedOf('village', seed, village))
  const name = draw('head').pick(HEADS) + draw('tail').pick(PLACES)
  return isTown(village) ? name + draw('honour').pick(HONOURS) : draw('quarter').pick(QUARTERS) + name
}
