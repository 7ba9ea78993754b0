import { Resource } from "./resource.js";

/** A place where one vessel can moor. */
export class Berth extends Resource {
  constructor(client, args) {
    const inputs = {};
    inputs.name = args?.name;
    inputs.quay = args?.quay;
    inputs.length = args?.length;
    inputs.depth = args?.depth;
    inputs.shorePower = args?.shorePower;
    inputs.freshWater = args?.freshWater;
    inputs.maxTonnage = args?.maxTonnage;
    inputs.fenderType = args?.fenderType;
    inputs.dailyRate = args?.dailyRate;
    super(client, "berths", inputs);
  }
}
