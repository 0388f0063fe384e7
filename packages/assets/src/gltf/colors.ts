import { pow } from '@farfield/base'

export const clamp = (value: number): number => Math.min(Math.max(value, 0), 1)

export const toSrgbByte = (linear: number): number =>
  Math.round(255 * clamp(linear <= 0.0031308 ? 12.92 * linear : 1.055 * pow(linear, 1 / 2.4) - 0.055))

export const fromSrgbByte = (byte: number): number =>
  byte <= 10 ? byte / 255 / 12.92 : pow((byte / 255 + 0.055) / 1.055, 2.4)

export const toHex = ([red, green, blue]: Iterable<number>): number =>
  (toSrgbByte(red) << 16) | (toSrgbByte(green) << 8) | toSrgbByte(blue)
