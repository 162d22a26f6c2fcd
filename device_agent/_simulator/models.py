"""The devices that can be simulated."""

from dataclasses import dataclass

_RELEASES = {19: "4.4", 21: "5.0", 22: "5.1", 23: "6.0", 24: "7.0", 25: "7.1", 26: "8.0", 27: "8.1"}
_RELEASES |= {28: "9", 29: "10", 30: "11", 31: "12", 32: "12", 33: "13", 34: "14", 35: "15"}


@dataclass(frozen=True)
class DeviceModel:
    product: str
    size: tuple[int, int]
    short_side_dp: int
    is_car: bool = False
    inner_size: tuple[int, int] | None = None
    """The second panel of a foldable."""

    def properties(self, sdk: int) -> dict[str, str]:
        code = self.product.lower().replace(" ", "_")
        release = _RELEASES.get(sdk, str(sdk - 20))
        return {
            "ro.build.characteristics": "automotive" if self.is_car else "nosdcard",
            "ro.build.fingerprint": f"example/{code}/{code}:{release}/SIM.1/1:userdebug/test-keys",
            "ro.build.type": "userdebug",
            "ro.build.version.release": release,
            "ro.build.version.sdk": str(sdk),
            "ro.product.cpu.abi": "arm64-v8a",
            "ro.product.device": code,
            "ro.product.manufacturer": "Example",
            "ro.product.model": self.product,
            "ro.product.name": code,
        }


MODELS = {
    "head-unit": DeviceModel("Simulated Head Unit", (1280, 720), 540, is_car=True),
    "phone": DeviceModel("Simulated Phone", (720, 1600), 411),
    "foldable": DeviceModel("Simulated Foldable", (720, 1600), 411, inner_size=(1104, 920)),
}
CLUSTER_SIZE = (1280, 480)
