start: home
screens: { home: , orphan: }
