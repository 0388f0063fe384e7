import { parsePrt } from '@farfield/spatial'
import { expect, test } from 'vitest'

const PORTALS = '4 0 1 (4 0 0 ) (4 4 0 ) (4 4 3 ) (4 0 3 ) \n3 1 2 (4 8 0 ) (4 8 3.5 ) (-8 8 3 ) \n'
const PRT1 = `PRT1\n3\n2\n${PORTALS}`
const FACES = '3 0 (0 0 0 ) (0 4 0 ) (0 4 3 ) \n3 2 (9 0 0 ) (9 4 0 ) (9 4 3 ) \n'
const QUAKE_3 = `PRT1\n3\n2\n2\n${PORTALS.replace('4 0 1', '4 0 1 0').replace('3 1 2', '3 1 2 1')}${FACES}`

test('corners are turned to have Y up', () => {
  const { cellCount, portals } = parsePrt(PRT1)
  expect([cellCount, portals.length, portals[1]]).toEqual([
    3,
    2,
    {
      from: 1,
      to: 2,
      polygon: [
        { x: 4, y: 0, z: -8 },
        { x: 4, y: 3.5, z: -8 },
        { x: -8, y: 3, z: -8 },
      ],
    },
  ])
})

test.each([
  ['PRT2', `PRT2\n9\n3\n2\n${PORTALS}0 1 -1\n2 -1\n3 4 5 -1\n`],
  ['PRT1-AM', `PRT1-AM\n3\n2\n5\n${PORTALS}0\n0\n1\n2\n2\n`],
  ['Quake 3', QUAKE_3],
  ['Quake 3 with no solid faces', QUAKE_3.replace('2\n2\n', '2\n0\n').replace(FACES, '')],
  ['CRLF', PRT1.replaceAll('\n', '\r\n')],
  ['CR', PRT1.replaceAll('\n', '\r')],
  ['a byte-order mark', `\uFEFF${PRT1}`],
  ['blank lines', `\n${PRT1.replaceAll('\n', '\n \n')}`],
  ['tabs, and no last line break', PRT1.replaceAll(' ', '\t').trim()],
  ['no spaces by brackets', PRT1.replaceAll(' ) ', ')')],
  ['exponents', PRT1.replace('3.5', '+35E-1')],
])('%s reads as the clean file does', (_, text) => {
  expect(parsePrt(text)).toEqual(parsePrt(PRT1))
})

test.each([
  ['', '1:1: The file is cut off: it ends before its first line'],
  ['{ "cells": 3 }', '1:1: This is not a portal file'],
  [PRT1.replace('\n3\n', '\n99999999999\n'), '2:1: The number of cells must be a whole number from 1 to 32768'],
  [PRT1.replace('\n2\n', '\n4000000000\n'), '3:1: The number of portals must be a whole number from 0 to 500000'],
  [PRT1.replace('\n2\n', '\n3\n'), '5:37: The file is cut off: it ends before portal 3 of 3'],
  [PRT1.replace('\n2\n', '\n1\n'), '5:1: There is more after the 1 portals'],
  [`PRT2\n9\n3\n1\n${PORTALS}`, '6:1: There is more after the 1 portals'],
  [QUAKE_3.replace('2\n2\n', '2\n3\n'), '8:32: The file is cut off: it ends before solid face 3 of 3'],
  [QUAKE_3.replace('2\n2\n', '2\n1\n'), '8:1: There is more after the 2 portals and 1 solid faces'],
  [QUAKE_3.replace('2\n2\n', '1\n3\n'), '6:5: Expected the "(" of corner 1 of solid face 1'],
  [QUAKE_3.replace('4 0 1 0', '4 0 1'), '5:7: The hint flags must be a whole number'],
  [PRT1.slice(0, -5), '5:33: The line is cut off: it ends before the z of corner 3 of 3'],
  [PRT1.replace('3 1 2', '3 1 3'), '5:5: The second cell must be a whole number from 0 to 2, but is "3"'],
  [PRT1.replace('3 1 2', '3 1 1'), '5:5: This portal joins cell 1 to itself'],
  [PRT1.replace('4 0 1', '3 0 1'), '4:34: "(" is more than this line should have'],
  [PRT1.replace('(4 4 0 ) (4 4 3 )', '(4 4 3 ) (4 4 0 )'), '4:7: This portal must be flat and convex'],
  [PRT1.replace('(4 4 0 )', '(5 4 0 )'), '4:7: This portal must be flat and convex'],
  [PRT1.replace('(4 4 0 )', '(4 1 2 )'), '4:7: This portal must be flat and convex'],
  [PRT1.replace('3.5', '3,5'), '5:21: The z of corner 2 of 3 must be a number'],
  [PRT1.replace('3.5', 'NaN'), '5:21: The z of corner 2 of 3 must be a number'],
])('%j is refused with its place', (text, message) => {
  expect(() => parsePrt(text, { file: 'keep.prt' })).toThrow(`keep.prt:${message}`)
})
