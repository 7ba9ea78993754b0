import { Resource } from "./resource.js";

/** A place where one vessel can moor. */
export class Berth extends Resource {
  constructor(client, args) {
    const inputs = {};
    inputs.name = args ? args.name : undefined;
    inputs.quay = args ? args.quay : undefined;
    inputs.length = args ? args.length : undefined;
    inputs.depth = args ? args.depth : undefined;
    inputs.shorePower = args ? args.shorePower : undefined;
    inputs.freshWater = args ? args.freshWater : undefined;
    inputs.maxTonnage = args ? args.maxTonnage : undefined;
    inputs.fenderType = args ? args.fenderType : undefined;
    inputs.dailyRate = args ? args.dailyRate : undefined;
    super(client, "berths", inputs);
  }
}
