#!/usr/bin/env python3
"""Times scatter steps against the terrain under them."""

from timing import render, temporary_folder

RUNS = 3
CASES = [("noise", "--source noise --base 2000", 5.8, "1"),
         ("noise", "--source noise --base 2000", 1.8, "1"),
         ("hills", "--preset hills", 5.8, "1"),
         ("hills", "--preset hills", 4, "below(slope,12,6)")]


def main() -> None:
    print("terrain  where               points  clock s  CPU s    MB  | heights: clock s  CPU s")
    for name, terrain, distance, where in CASES:
        ground = f"{terrain} --size 1024 --extent 8192 --backend cpu"
        step = f"--p.type scatter --p.distance {distance} --p.where {where}"
        with temporary_folder():
            bare, cost = render(ground, "h.f32", RUNS), render(f"{ground} {step}", "p=p.csv", RUNS)
            with open("p.csv", "rb") as rows:
                count = sum(1 for _ in rows) - 1
        print(f"{name:8} {where:17} {count:8} {cost.seconds:8.2f} {cost.processor:6.2f} "
              f"{cost.peak:5.0f}  | {bare.seconds:16.2f} {bare.processor:6.2f}")


if __name__ == "__main__":
    main()
