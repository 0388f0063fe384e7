// A server process, which its parent questions over the IPC channel.
import { serve } from '@farfield/colyseus'
import { answerParent } from './answer.js'
import { chestAt, coinsAt, fill, map, setUpRegion } from './game.js'

const { traders, ...options } = JSON.parse(process.argv[2])
const errors = []
const server = await serve({
  map,
  port: 0,
  ...options,
  createGame: (name) => setUpRegion(name, traders),
  onError: (error) => errors.push(error.message),
})

const ofEach = (read) => Object.fromEntries([...server.regions].map(([name, region]) => [name, read(region)]))

answerParent(server.url, {
  regions: () => [...server.regions.keys()].sort(),
  errors: () => errors,
  metrics: () => ofEach((region) => region.metrics),
  players: () => ofEach((region) => [...region.players.keys()]),
  moveHere: server.moveHere,
  commit: (name) => server.regions.get(name).commit(),
  coinsAt: (name, x) => coinsAt(server.regions.get(name).population, x),
  fill(name, x) {
    const { population } = server.regions.get(name)
    population.send(chestAt(population, x), fill)
  },
})
