export { playBaseDefender as playCircuit } from '../base-defender/headless'
