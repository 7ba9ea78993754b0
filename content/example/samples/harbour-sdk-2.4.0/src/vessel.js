import { Resource } from "./resource.js";

/** A ship that is known to the harbour. */
export class Vessel extends Resource {
  constructor(client, args) {
    const inputs = {};
    inputs.imoNumber = args?.imoNumber;
    inputs.shipName = args?.shipName;
    inputs.flag = args?.flag;
    inputs.overallLength = args?.overallLength;
    inputs.beam = args?.beam;
    inputs.grossTonnage = args?.grossTonnage;
    inputs.yearBuilt = args?.yearBuilt;
    inputs.homePort = args?.homePort;
    inputs.insurer = args?.insurer;
    super(client, "vessels", inputs);
  }
}
