export { createSimulation } from './create-simulation'
export type { SimulationOptions } from './options'
export type { Simulation } from './simulation'
