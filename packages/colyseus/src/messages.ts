// What the room and its clients agree on, around the bytes of @farfield/net.

/** The name that a client joins by, with the options `{ token, region }`. */
export const ROOM = 'region'

/** The type of the byte messages that carry net's. */
export const WORLD = 0

/** The type of the empty message that the room sends after a second of silence. */
export const PULSE = 1

/** A guest's token has at least 128 bits, written in hexadecimal. */
export const GUEST_TOKEN_LENGTH = 32
