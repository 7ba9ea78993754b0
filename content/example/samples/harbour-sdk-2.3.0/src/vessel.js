import { Resource } from "./resource.js";

/** A ship that is known to the harbour. */
export class Vessel extends Resource {
  constructor(client, args) {
    const inputs = {};
    inputs.imoNumber = args ? args.imoNumber : undefined;
    inputs.shipName = args ? args.shipName : undefined;
    inputs.flag = args ? args.flag : undefined;
    inputs.overallLength = args ? args.overallLength : undefined;
    inputs.beam = args ? args.beam : undefined;
    inputs.grossTonnage = args ? args.grossTonnage : undefined;
    inputs.yearBuilt = args ? args.yearBuilt : undefined;
    inputs.homePort = args ? args.homePort : undefined;
    inputs.insurer = args ? args.insurer : undefined;
    super(client, "vessels", inputs);
  }
}
