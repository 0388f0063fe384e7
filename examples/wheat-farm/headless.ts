export { playBaseDefender as playWheatFarm } from '../base-defender/headless'
