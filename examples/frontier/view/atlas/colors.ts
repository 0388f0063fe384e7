/** By realm, and then the outlaws'. */
export const REALM_COLORS = [0xc23b32, 0x2f68b8, 0x8a4aa8, 0xd98a1c, 0x1f8f8a, 0xcc5588, 0x4a8a28, 0x3c3838]
export const PLAYER_COLOR = 0xffcf33
export const TRAVELLER_COLOR = 0x8fe0ff
export const FORTUNES = { Plenty: 0x4c8a38, Want: 0xe8a030, Famine: 0xc42c1a }

export const cssOf = (color: number): string => `#${color.toString(16).padStart(6, '0')}`
